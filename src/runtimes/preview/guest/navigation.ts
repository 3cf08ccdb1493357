// Links, forms and history, sent to the site instead of the network.
import type { FromDocument } from '../messages.ts';
import type { Bridge } from './bridge.ts';
import { provideHistory } from './history.ts';
import { watchMadeFiles } from './made-files.ts';

type How = Pick<FromDocument & { type: 'navigate' }, 'saveAs' | 'replaces'>;

function navigate(bridge: Bridge, address: string, init: RequestInit = {}, how: How = {}): void {
  const url = bridge.pathOf(address);
  if (url === null) {
    bridge.log(`${address} is outside the app, and the preview has no network.`);
    return;
  }
  const describing = bridge.describe(
    url,
    new Request(bridge.shown.origin + url, { ...init, headers: { accept: 'text/html,*/*' } }),
  );
  const hash = /#.*/s.exec(address)?.[0];
  void bridge.track(describing.then((request) => bridge.send({ type: 'navigate', request, hash, ...how })));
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
  const madeFile = watchMadeFiles();
  const addresses = provideHistory(bridge, (address, replaces) => navigate(bridge, address, {}, { replaces }));
  function follow(event: Event): void {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    const address = link?.getAttribute('href');
    if (event.defaultPrevented || typeof address !== 'string' || /^\s*javascript:/i.test(address)) return;
    event.preventDefault();
    const [saveAs, file] = [link?.getAttribute('download') ?? undefined, madeFile(address)];
    const save = (body: ArrayBuffer): void =>
      bridge.send({ type: 'save', name: saveAs ?? '', body: new Uint8Array(body) });
    if (file) void bridge.track(file.arrayBuffer().then(save));
    else if (saveAs === undefined && URL.canParse(address, document.baseURI)) addresses.visit(address);
    else navigate(bridge, address, {}, { saveAs });
  }
  addEventListener('click', follow);
  // Scripts start a download by clicking a link that is in no document, and so sends the window no event.
  HTMLAnchorElement.prototype.click = function () {
    if (!this.isConnected) this.addEventListener('click', follow, { once: true });
    HTMLElement.prototype.click.call(this);
  };

  addEventListener('submit', (event) => {
    const form = event.target as HTMLFormElement;
    if (event.defaultPrevented || form.getAttribute('method') === 'dialog') return;
    event.preventDefault();
    submit(bridge, form, event.submitter);
  });
  HTMLFormElement.prototype.submit = function () {
    submit(bridge, this, null);
  };
}
