import { z } from 'zod';
import { attachmentIn, safeName, type Attachment } from './attachment.ts';
import { pathOnSite, SiteClient, type Fetched } from './client.ts';
import documentSource from './guest/document.ts?bundle';
import { inlineScript } from './inline-script.ts';
import type { FetchAnswer, FromDocument, Shown, StoredItems } from './messages.ts';
import { SiteStopped, type Site, type SiteRequest } from '../../run/site.ts';

const BOOT = `<!doctype html>${inlineScript(documentSource)}`;

const pairs = z.array(z.tuple([z.string(), z.string()]));
const path = z.string().startsWith('/');
// The port belongs to the host frame, so its arrays are not instances of this window's class.
const bytes = z.custom<Uint8Array>((value) => ArrayBuffer.isView(value)).transform((value) => new Uint8Array(value));
const request = z.object({ method: z.string(), url: path, headers: pairs, body: bytes });
const fromDocument: z.ZodType<FromDocument> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('fetch'), request }),
  z.object({ type: z.literal('navigate'), request, saveAs: z.string().optional() }),
  z.object({ type: z.literal('save'), name: z.string(), body: bytes }),
  z.object({ type: z.literal('address'), url: path }),
  z.object({ type: z.enum(['cookie', 'log']), text: z.string().max(10_000) }),
  z.object({ type: z.literal('storage'), storage: z.object({ localStorage: pairs, sessionStorage: pairs }) }),
]);

export interface PreviewHooks {
  onAddress(url: string, canGoBack: boolean): void;
  onAttachment(attachment: Attachment): void;
  onStop(message: string): void;
  log: (text: string) => void;
}

const pageRequest = (url: string): SiteRequest => ({
  method: 'GET',
  url,
  headers: [['accept', 'text/html,*/*']],
  body: new Uint8Array(),
});

/**
 * A small browser for one site. Each document gets a new sandboxed frame inside preview.html, whose policy allows no
 * network, and every request that it makes is answered by the site.
 */
export class Preview {
  readonly #client: SiteClient;
  readonly #visited: string[] = [];
  readonly #closing = new AbortController();
  #storage: StoredItems = { localStorage: [], sessionStorage: [] };
  #frame: HTMLIFrameElement | undefined;
  #port: MessagePort | undefined;
  #navigations = 0;

  constructor(
    private readonly host: Window,
    site: Site,
    private readonly hooks: PreviewHooks,
  ) {
    this.#client = new SiteClient(site, hooks.log);
    // A script cannot be stopped from setting `location`. The policy blocks that navigation, and reports where it led.
    const onBlocked = ({ effectiveDirective, blockedURI }: SecurityPolicyViolationEvent): void => {
      if (effectiveDirective !== 'frame-src') return;
      this.go(blockedURI.startsWith(`${location.origin}/`) ? blockedURI.slice(location.origin.length) : blockedURI);
    };
    host.document.addEventListener('securitypolicyviolation', onBlocked, { signal: this.#closing.signal });
  }

  get #url(): string {
    return this.#visited.at(-1) ?? '/';
  }

  go(address: string): void {
    const url = pathOnSite(address, '/');
    if (url === null) this.#showText(this.#url, `${address} is outside the app, and the preview has no network.`);
    else void this.#navigate(pageRequest(url));
  }

  back(): void {
    this.#visited.pop();
    this.go(this.#url);
  }

  close(): void {
    this.#closing.abort();
    this.#port?.close();
    this.#frame?.remove();
  }

  async #fetch(asked: SiteRequest): Promise<Fetched> {
    try {
      return await this.#client.fetch(asked);
    } catch (error) {
      if (error instanceof SiteStopped && !this.#closing.signal.aborted) this.hooks.onStop(error.message);
      throw error;
    }
  }

  async #navigate(asked: SiteRequest, saveAs?: string): Promise<void> {
    const navigation = ++this.#navigations;
    const outcome = await this.#fetch(asked).catch((error: unknown) => (error as Error).message);
    if (navigation !== this.#navigations || this.#closing.signal.aborted) return;
    const attachment = typeof outcome !== 'string' && attachmentIn(outcome, saveAs);
    if (attachment) {
      // As in a browser, the page that led to it stays.
      this.hooks.onAddress(this.#url, this.#visited.length > 1);
      this.hooks.onAttachment(attachment);
    } else if (typeof outcome === 'string') this.#showText(asked.url, outcome);
    else this.#show(outcome);
  }

  #showText(url: string, text: string): void {
    this.#show({ url, status: 502, headers: [['content-type', 'text/plain']], body: new TextEncoder().encode(text) });
  }

  #setAddress(url: string): void {
    if (url !== this.#visited.at(-1)) this.#visited.push(url);
    this.hooks.onAddress(url, this.#visited.length > 1);
  }

  #show(fetched: Fetched): void {
    this.#setAddress(fetched.url);
    this.#port?.close();
    const frame = this.host.document.createElement('iframe');
    frame.sandbox.add('allow-scripts', 'allow-forms', 'allow-modals');
    Object.assign(frame, { title: 'The previewed page', srcdoc: BOOT });

    let hasShown = false;
    this.host.onmessage = ({ source, ports: [port] }) => {
      if (source !== frame.contentWindow || !port) return;
      // A frame that asks twice has reloaded itself.
      if (hasShown) this.go(this.#url);
      else this.#connect(port, fetched);
      hasShown = true;
    };
    this.#frame?.remove();
    this.host.document.body.append((this.#frame = frame));
  }

  #connect(port: MessagePort, fetched: Fetched): void {
    const { cookies } = this.#client;
    const shown: Shown = {
      ...fetched,
      origin: location.origin,
      cookies: cookies.headerFor(fetched.url, 'script'),
      storage: this.#storage,
    };
    (this.#port = port).postMessage(shown);
    port.onmessage = ({ data, ports: [reply] }) => {
      const message = fromDocument.safeParse(data).data;
      if (message?.type === 'fetch') void this.#answer(message.request).then((answer) => reply?.postMessage(answer));
      else if (message?.type === 'navigate') void this.#navigate(message.request, message.saveAs);
      else if (message?.type === 'save') this.hooks.onAttachment({ name: safeName(message.name), body: message.body });
      else if (message?.type === 'address') this.#setAddress(message.url);
      else if (message?.type === 'cookie') cookies.store(message.text, this.#url, 'script');
      else if (message?.type === 'storage') this.#storage = message.storage;
      else if (message) this.hooks.log(`${message.text}\n`);
    };
  }

  #answer(asked: SiteRequest): Promise<FetchAnswer> {
    return this.#fetch(asked).then(
      (response) => ({ response, cookies: this.#client.cookies.headerFor(this.#url, 'script') }),
      (error: unknown) => ({ error: (error as Error).message }),
    );
  }
}
