// Links, forms and history, sent to the site instead of the network.
import type { Bridge } from './bridge.ts';

function navigate(bridge: Bridge, address: string, init: RequestInit = {}): void {
  const url = bridge.pathOf(address);
  if (url === null) bridge.log(`${address} is outside the app, and the preview has no network.`);
  else
    void bridge
      .describe(url, new Request(bridge.shown.origin + url, { ...init, headers: { accept: 'text/html,*/*' } }))
      .then((request) => bridge.send({ type: 'navigate', request }));
}

function submit(bridge: Bridge, form: HTMLFormElement, submitter: HTMLElement | null): void {
  // Attributes, not properties: a field named "action" or "method" hides those.
  const setting = (name: string): string => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? '';
  const action = setting('action') || bridge.url;
  const fields = new FormData(form, submitter);
  const encoded = new URLSearchParams(
    [...fields].map(([name, value]) => [name, value instanceof File ? value.name : value]),
  );
  if (setting('method').toLowerCase() !== 'post')
    navigate(bridge, `${action.replace(/[?#].*/, '')}?${String(encoded)}`);
  else
    navigate(bridge, action, { method: 'POST', body: setting('enctype') === 'multipart/form-data' ? fields : encoded });
}

/** These listen on the window, so the page's own handlers come first and can cancel. */
export function catchNavigation(bridge: Bridge): void {
  addEventListener('click', (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    const address = link?.getAttribute('href');
    if (event.defaultPrevented || typeof address !== 'string' || /^\s*javascript:/i.test(address)) return;
    event.preventDefault();
    if (address.startsWith('#')) location.hash = address;
    else navigate(bridge, address);
  });

  addEventListener('submit', (event) => {
    const form = event.target as HTMLFormElement;
    if (event.defaultPrevented || form.getAttribute('method') === 'dialog') return;
    event.preventDefault();
    submit(bridge, form, event.submitter);
  });
  HTMLFormElement.prototype.submit = function () {
    submit(bridge, this, null);
  };

  history.pushState = history.replaceState = (_state, _title, address) => {
    bridge.url = bridge.pathOf(address ?? '') ?? bridge.url;
    bridge.send({ type: 'address', url: bridge.url });
  };
}
