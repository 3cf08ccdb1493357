// The first script in a preview's frame. It asks the page what to show, and then becomes that document.
import type { Shown } from '../messages.ts';
import { headerOf } from '../../../run/site.ts';
import { Assets, LOADERS } from './assets.ts';
import { Bridge } from './bridge.ts';
import { catchNavigation } from './navigation.ts';
import { provideStorage } from './storage.ts';

/** A browser connects for these without asking the policy. */
const HINTS = 'link[rel*=preconnect i], link[rel*=dns-prefetch i]';

function parseDocument(shown: Shown): Document {
  const type = headerOf(shown, 'content-type') ?? 'text/html';
  const text = new TextDecoder().decode(shown.body);
  const parsed = new DOMParser().parseFromString(type.includes('html') ? text : '<!doctype html>', 'text/html');
  if (type.startsWith('image/'))
    parsed.body.append(
      Object.assign(parsed.createElement('img'), { src: URL.createObjectURL(new Blob([shown.body], { type })) }),
    );
  else if (!type.includes('html'))
    parsed.body.append(
      Object.assign(parsed.createElement('pre'), { textContent: text, style: 'white-space: pre-wrap' }),
    );
  return parsed;
}

async function embedAssets(parsed: Document, bridge: Bridge, assets: Assets): Promise<void> {
  const each = (selector: string, change: (element: Element) => Promise<unknown>): Promise<unknown>[] =>
    [...parsed.querySelectorAll(selector)].map(change);
  for (const hint of parsed.querySelectorAll(HINTS)) hint.remove();
  await Promise.all([
    ...each(LOADERS, (element) => assets.localise(element)),
    ...each('style', async (style) => (style.textContent = await assets.css(style.textContent, bridge.url))),
    ...each('[style*="url("]', async (element) =>
      element.setAttribute('style', await assets.css(element.getAttribute('style') ?? '', bridge.url)),
    ),
    ...each(
      'script[type=module]:not([src])',
      async (script) => (script.textContent = await assets.script(script.textContent, bridge.url)),
    ),
  ]);
  parsed.head.prepend(
    Object.assign(parsed.createElement('base'), { href: bridge.shown.origin + bridge.url }),
    Object.assign(parsed.createElement('script'), {
      type: 'importmap',
      textContent: JSON.stringify({ imports: assets.modules }),
    }),
  );
}

function watchDocument(bridge: Bridge, assets: Assets): void {
  const observer = new MutationObserver((records) => {
    const nodes = records.flatMap((record) =>
      record.type === 'attributes' ? [record.target] : [...record.addedNodes],
    );
    const elements = nodes.flatMap((node) =>
      node instanceof Element ? [node, ...node.querySelectorAll(LOADERS)] : [],
    );
    for (const element of new Set(elements)) if (element.matches(LOADERS)) void assets.localise(element);
  });
  addEventListener('DOMContentLoaded', () =>
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ['src'] }),
  );
  addEventListener('error', ({ message }) => bridge.log(message));
  addEventListener('unhandledrejection', ({ reason }) => bridge.log(`Uncaught ${String(reason)}`));
  addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective }) => {
    if (bridge.pathOf(blockedURI) === null) bridge.log(`Blocked ${blockedURI}: the preview has no network.`);
    else if (effectiveDirective === 'connect-src')
      bridge.log(`Blocked ${blockedURI}: in the preview, only fetch reaches the app.`);
  });
}

async function show(bridge: Bridge): Promise<void> {
  const assets = new Assets(bridge);
  const parsed = parseDocument(bridge.shown);
  await embedAssets(parsed, bridge, assets);

  // Opening a document clears the window's listeners, so ours are added after.
  document.open();
  window.fetch = bridge.fetch;
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);
  provideStorage(bridge);
  catchNavigation(bridge);
  watchDocument(bridge, assets);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else parses a page and runs its scripts in order
  document.write(`${parsed.doctype ? '<!doctype html>' : ''}${parsed.documentElement.outerHTML}`);
  document.close();
}

const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }: MessageEvent<Shown>) => show(new Bridge(port1, data));
parent.postMessage(null, '*', [port2]);
