// A frame that nobody looks at behaves as one that is in front, and takes nothing from the person at the page.
import type { Bridge } from '../bridge.ts';

const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]';

/** Real focus would leave the field that the user is typing in. */
function pretendFocus(): void {
  let focused: Element | null = null;
  function moveTo(next: Element | null): void {
    const before = focused;
    if (next === before) return;
    focused = null;
    before?.dispatchEvent(new FocusEvent('blur', { relatedTarget: next }));
    before?.dispatchEvent(new FocusEvent('focusout', { relatedTarget: next, bubbles: true, composed: true }));
    focused = next;
    next?.dispatchEvent(new FocusEvent('focus', { relatedTarget: before }));
    next?.dispatchEvent(new FocusEvent('focusin', { relatedTarget: before, bubbles: true, composed: true }));
  }
  for (const { prototype } of [HTMLElement, SVGElement])
    Object.assign(prototype, {
      focus(this: Element) {
        if (this.isConnected && this.matches(FOCUSABLE) && !this.matches(':disabled')) moveTo(this);
      },
      blur(this: Element) {
        if (focused === this) moveTo(null);
      },
    });
  Object.defineProperty(document, 'activeElement', { get: () => (focused?.isConnected ? focused : document.body) });
  addEventListener('DOMContentLoaded', () => document.querySelector<HTMLElement>('[autofocus]')?.focus());
}

export function actUnattended(bridge: Bridge): void {
  pretendFocus();
  const tell = (text: string): void => bridge.send({ type: 'event', text: text.slice(0, 300) });
  const answering = (name: string, answer: (given?: string) => unknown) => (message: unknown, given?: string) => {
    tell(`The page’s ${name}("${String(message)}") was accepted.`);
    return answer(given);
  };
  Object.assign(window, {
    alert: answering('alert', () => undefined),
    confirm: answering('confirm', () => true),
    prompt: answering('prompt', (given) => given ?? ''),
    print: () => undefined,
    focus: () => undefined,
    // A tab in the background draws no frames.
    requestAnimationFrame: (draw: FrameRequestCallback) => setTimeout(() => draw(performance.now()), 16),
    cancelAnimationFrame: clearTimeout.bind(window),
  });
  Object.defineProperties(document, { visibilityState: { value: 'visible' }, hidden: { value: false } });
  HTMLMediaElement.prototype.play = () => Promise.resolve();
  addEventListener(
    'invalid',
    (event) => {
      const { name, id, validationMessage } = event.target as HTMLInputElement;
      tell(`The form’s field ${name || id} is not valid: ${validationMessage}`);
      // The browser would focus the field, and show its message over our page.
      event.preventDefault();
    },
    true,
  );
}
