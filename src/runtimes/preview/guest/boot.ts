// Asks the page what to show, and then becomes that document.
import type { Command, Shown, ToDocument } from '../messages.ts';
import { headerOf } from '../../../run/site.ts';
import { Assets, LOADERS } from './assets.ts';
import { Bridge } from './bridge.ts';
import { reportErrors } from './errors.ts';
import { guardLoops } from './loop-guard.ts';
import { catchNavigation } from './navigation.ts';
import { Scripts } from './scripts.ts';
import { provideStorage } from './storage.ts';
import { provideXhr } from './xhr.ts';

/** A browser connects for these without asking the policy. */
const HINTS = 'link[rel*=preconnect i], link[rel*=dns-prefetch i]';

const CLASSIC_SCRIPT = 'script:not([src]):is(:not([type]), [type=""], [type*=javascript i])';

/** Sets a hidden preview's document up, and gives what carries out its commands. */
type Drive = (bridge: Bridge) => (command: Command) => Promise<unknown>;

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

async function embedAssets(parsed: Document, bridge: Bridge, assets: Assets, scripts: Scripts): Promise<void> {
  const each = (selector: string, change: (element: Element) => Promise<unknown>): Promise<unknown>[] =>
    [...parsed.querySelectorAll(selector)].map(change);
  for (const hint of parsed.querySelectorAll(HINTS)) hint.remove();
  // The browser says so only after the errors that follow from it.
  for (const { src } of parsed.querySelectorAll<HTMLScriptElement>('script[src^="http" i], script[src^="//"]'))
    if (bridge.pathOf(src) === null) bridge.blocked(src, true);
  for (const script of parsed.querySelectorAll(CLASSIC_SCRIPT))
    script.textContent = scripts.prepare(script.textContent, bridge.url);
  for (const { attributes } of parsed.querySelectorAll('*'))
    for (const each of attributes) if (each.name.startsWith('on')) each.value = scripts.prepare(each.value, bridge.url);
  await Promise.all([
    ...each(LOADERS, (element) => assets.localise(element)),
    ...each('style', async (style) => (style.textContent = await assets.css(style.textContent, bridge.url))),
    ...each('[style*="url("]', async (element) =>
      element.setAttribute('style', await assets.css(element.getAttribute('style') ?? '', bridge.url)),
    ),
    ...each('script[type=module]:not([src])', async (script) => {
      const written = script.textContent;
      script.textContent = scripts.prepare(await assets.script(written, bridge.url), bridge.url, { written });
    }),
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
}

async function show(port: MessagePort, shown: Shown, drive?: Drive): Promise<void> {
  const [bridge, scripts] = [new Bridge(port, shown), new Scripts(shown.origin)];
  const assets = new Assets(bridge, scripts);
  const parsed = parseDocument(shown);
  await embedAssets(parsed, bridge, assets, scripts);
  // Opening a document clears the window's listeners, so ours are added after.
  document.open();
  window.fetch = bridge.fetch;
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);
  provideXhr(bridge.fetch);
  provideStorage(bridge);
  catchNavigation(bridge);
  watchDocument(bridge, assets);
  reportErrors(bridge, scripts);
  guardLoops();
  const obey = drive?.(bridge);
  port.onmessage = async ({ data }: MessageEvent<ToDocument>) => {
    if (data.type === 'back') history.back();
    else bridge.send({ type: 'obeyed', id: data.id, answer: await obey?.(data.command).catch(() => undefined) });
  };
  addEventListener('load', () => bridge.send({ type: 'loaded' }));
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else parses a page and runs its scripts in order
  document.write(`${parsed.doctype ? '<!doctype html>' : ''}${parsed.documentElement.outerHTML}`);
  document.close();
}

export function boot(drive?: Drive): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }: MessageEvent<Shown>) => {
    port1.onmessage = () => undefined;
    void show(port1, data, drive);
  };
  parent.postMessage(null, '*', [port2]);
}
