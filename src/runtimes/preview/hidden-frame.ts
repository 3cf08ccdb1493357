import { WIDTHS } from '../../run/browsing.ts';

const HEIGHT = 720;
const LOAD_MS = 30_000;

/** preview.html, laid out as in a window but out of sight. A frame that is off the screen would have its timers slowed. */
export async function openHiddenFrame(): Promise<{ host: Window; setWidth: (pixels: number) => void; remove(): void }> {
  const frame = Object.assign(document.createElement('iframe'), {
    src: 'preview.html',
    title: 'App under test',
    inert: true,
    ariaHidden: 'true',
  });
  const setWidth = (pixels: number): void => void (frame.style.width = `${pixels}px`);
  frame.style.cssText = `position: fixed; top: 0; left: 0; z-index: -1; height: ${HEIGHT}px; border: 0; opacity: 0; pointer-events: none`;
  setWidth(WIDTHS.usual);
  await new Promise((resolve) => {
    frame.onload = resolve;
    setTimeout(resolve, LOAD_MS);
    document.body.append(frame);
  });
  const host = frame.contentWindow;
  if (!host || frame.contentDocument?.title !== 'Tabwright preview') {
    frame.remove();
    throw new Error('preview.html could not be loaded.');
  }
  // A modal dialog takes the real focus, whatever its page is told.
  const removal = new AbortController();
  let focused = document.activeElement;
  const giveBack = (): void => {
    if (document.activeElement === frame && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  };
  addEventListener('focusin', ({ target }) => (focused = target as Element), { signal: removal.signal });
  addEventListener('blur', () => setTimeout(giveBack), { signal: removal.signal });
  return {
    host,
    setWidth,
    remove() {
      removal.abort();
      giveBack();
      frame.remove();
    },
  };
}
