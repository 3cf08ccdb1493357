import type { AppProblem } from '../../run/browsing.ts';
import type { StoredApp } from '../../run/copies.ts';
import { SiteStopped, type Site, type SiteRequest } from '../../run/site.ts';
import { attachmentIn, safeName, type Attachment } from './attachment.ts';
import { pathOnSite, SiteClient, type Fetched } from './client.ts';
import { CookieJar } from './cookie-jar.ts';
import { fromDocument } from './from-document.ts';
import { inlineScript } from './inline-script.ts';
import type {
  Command,
  DocumentProblem,
  FetchAnswer,
  FromDocument,
  Shown,
  StoredItems,
  ToDocument,
} from './messages.ts';
import type { Problems } from './problems.ts';

/** What a browser keeps of a site. It outlasts a preview, so that a change of the code does not log the user out. */
export class Profile {
  readonly cookies: CookieJar;
  #storage: StoredItems;
  /** The address of each document so far, the present one last. */
  readonly visited: string[] = [];

  constructor(
    { cookies = [], localStorage = [] }: Partial<Pick<StoredApp, 'cookies' | 'localStorage'>> = {},
    private readonly onChange?: () => void,
  ) {
    this.cookies = new CookieJar(cookies, onChange);
    this.#storage = { localStorage, sessionStorage: [] };
  }

  get storage(): StoredItems {
    return this.#storage;
  }

  set storage(storage: StoredItems) {
    this.#storage = storage;
    this.onChange?.();
  }
}

export interface PreviewParts {
  site: Site;
  profile: Profile;
  problems: Problems;
  /** The first script of each document. */
  script: string;
  onAddress?(url: string, canGoBack: boolean): void;
  onAttachment(attachment: Attachment): void;
  onProblem(problem: AppProblem): void;
  onStop?(message: string): void;
  /** Gets what a hidden preview's document did in the user's place. */
  onEvent?(text: string): void;
  log: (text: string) => void;
}

type Navigation = Omit<FromDocument & { type: 'navigate' }, 'type'>;

/** Of each kind, for one document. */
const MAX_PROBLEMS = 30;

/** The document that was asked has made way for another. */
export const REPLACED = Symbol('replaced');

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
  /** Of the present document. */
  status = 0;
  /** How many have been begun. */
  navigations = 0;
  readonly #client: SiteClient;
  readonly #closing = new AbortController();
  readonly #asked = new Map<number, (answer: unknown) => void>();
  /** The present document's problems, by their kind. */
  readonly #seen = new Map<string, Set<string>>();
  #frame: HTMLIFrameElement | undefined;
  #port: MessagePort | undefined;
  #commands = 0;
  /** How far the document can go back by itself. */
  #depth = 0;
  /** The document lacks a script or data from the network. */
  #isIncomplete = false;
  #arrival: PromiseWithResolvers<void> | null = null;

  constructor(
    private readonly host: Window,
    private readonly parts: PreviewParts,
  ) {
    this.#client = new SiteClient(parts.site, parts.profile.cookies, parts.log);
    // A script cannot be stopped from setting `location`. The policy blocks that navigation, and reports where it led.
    const onBlocked = ({ effectiveDirective, blockedURI }: SecurityPolicyViolationEvent): void => {
      if (effectiveDirective !== 'frame-src') return;
      this.go(blockedURI.startsWith(`${location.origin}/`) ? blockedURI.slice(location.origin.length) : blockedURI);
    };
    host.document.addEventListener('securitypolicyviolation', onBlocked, { signal: this.#closing.signal });
  }

  get url(): string {
    return this.parts.profile.visited.at(-1) ?? this.parts.site.start;
  }

  get isIncomplete(): boolean {
    return this.#isIncomplete;
  }

  go(address: string, replaces = false): void {
    const url = pathOnSite(address, '/');
    if (url === null)
      this.#showText(
        { request: pageRequest(this.url) },
        `${address} is outside the app, and the preview has no network.`,
      );
    else void this.#navigate({ request: pageRequest(url), hash: /#.*/s.exec(address)?.[0], replaces });
  }

  back(): void {
    if (this.#depth > 0) this.#port?.postMessage({ type: 'back' } satisfies ToDocument);
    else this.#leaveBackwards();
  }

  /** Resolves once no document is on its way. */
  async arrived(): Promise<void> {
    while (this.#arrival) await this.#arrival.promise;
  }

  /** Resolves to untrusted data, or to `REPLACED`. */
  ask(command: Command): Promise<unknown> {
    const id = ++this.#commands;
    this.#port?.postMessage({ type: 'command', id, command } satisfies ToDocument);
    return this.#port ? new Promise((resolve) => this.#asked.set(id, resolve)) : Promise.resolve(REPLACED);
  }

  close(): void {
    this.#closing.abort();
    this.#disconnect();
    this.#arrive();
    this.#frame?.remove();
  }

  #leaveBackwards(): void {
    const { visited } = this.parts.profile;
    if (visited.length < 2) return;
    visited.pop();
    this.go(this.url, true);
  }

  #arrive(): void {
    this.#arrival?.resolve();
    this.#arrival = null;
  }

  #disconnect(): void {
    this.#port?.close();
    this.#port = undefined;
    for (const resolve of this.#asked.values()) resolve(REPLACED);
    this.#asked.clear();
  }

  #report(problem: AppProblem): void {
    if (this.#closing.signal.aborted) return;
    const mayFollow = this.#isIncomplete && problem.kind === 'error';
    this.parts.onProblem({ ...problem, ...(mayFollow && { isUnsupported: true }) });
  }

  async #fetch(asked: SiteRequest, isQuiet = false): Promise<Fetched> {
    const { problems } = this.parts;
    try {
      const fetched = await this.#client.fetch(asked);
      const what = `${asked.method} ${asked.url} answered ${fetched.status}`;
      const said = fetched.status === 502 ? ` ${new TextDecoder().decode(fetched.body.subarray(0, 200))}` : '';
      if (fetched.status >= 500) this.#report(problems.ofServer(`${what}.${said}`));
      else if (fetched.status >= 400 && !isQuiet) this.#report({ kind: 'request', message: `${what}.` });
      return fetched;
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof SiteStopped && !this.#closing.signal.aborted) this.parts.onStop?.(message);
      if (message.includes('cannot leave the app')) this.#report({ kind: 'blocked', message });
      else this.#report(problems.ofServer(`${asked.method} ${asked.url} got no answer. ${message}`));
      throw error;
    }
  }

  async #navigate(navigation: Navigation): Promise<void> {
    const serial = ++this.navigations;
    this.#arrival ??= Promise.withResolvers();
    const outcome = await this.#fetch(navigation.request).catch((error: unknown) => (error as Error).message);
    if (serial !== this.navigations || this.#closing.signal.aborted) return;
    const attachment = typeof outcome !== 'string' && attachmentIn(outcome, navigation.saveAs);
    if (attachment) {
      // As in a browser, the page that led to it stays.
      this.#tellAddress();
      this.parts.onAttachment(attachment);
      if (this.#frame) this.#arrive();
      else this.#showText(navigation, `The app sent ${attachment.name}.`, 200);
    } else if (typeof outcome === 'string') this.#showText(navigation, outcome);
    else this.#show(navigation, outcome);
  }

  #showText(navigation: Navigation, text: string, status = 502): void {
    const body = new TextEncoder().encode(text);
    this.#show(navigation, {
      url: navigation.request.url.replace(/#.*/s, ''),
      status,
      headers: [['content-type', 'text/plain']],
      body,
    });
  }

  #tellAddress(): void {
    this.parts.onAddress?.(this.url, this.#depth > 0 || this.parts.profile.visited.length > 1);
  }

  #setAddress(url: string, replaces: boolean): void {
    const { visited } = this.parts.profile;
    if (replaces || url === visited.at(-1)) visited.pop();
    visited.push(url);
    this.#tellAddress();
  }

  #show({ hash = '', replaces = false }: Navigation, fetched: Fetched): void {
    [this.status, this.#depth, this.#isIncomplete] = [fetched.status, 0, false];
    this.#seen.clear();
    this.#arrival ??= Promise.withResolvers();
    this.#setAddress(fetched.url + hash, replaces);
    this.#disconnect();
    const frame = this.host.document.createElement('iframe');
    frame.sandbox.add('allow-scripts', 'allow-forms', 'allow-modals');
    Object.assign(frame, { title: 'The previewed page', srcdoc: `<!doctype html>${inlineScript(this.parts.script)}` });
    let hasShown = false;
    this.host.onmessage = ({ source, ports: [port] }) => {
      if (source !== frame.contentWindow || !port) return;
      // A frame that asks twice has reloaded itself.
      if (hasShown) this.go(this.url, true);
      else this.#connect(port, fetched, hash);
      hasShown = true;
    };
    this.#frame?.remove();
    this.host.document.body.append((this.#frame = frame));
  }

  #connect(port: MessagePort, fetched: Fetched, hash: string): void {
    const { cookies, storage } = this.parts.profile;
    const shown: Shown = {
      ...fetched,
      origin: location.origin,
      hash,
      cookies: cookies.headerFor(fetched.url, 'script'),
      storage,
    };
    const serial = this.navigations;
    (this.#port = port).postMessage(shown);
    port.onmessage = ({ data, ports: [reply] }) => {
      const message = fromDocument.safeParse(data).data;
      if (message?.type === 'fetch')
        void this.#answer(message.request, message.isAsset).then((answer) => reply?.postMessage(answer));
      else if (message?.type === 'loaded' && serial === this.navigations) this.#arrive();
      else if (message) this.#receive(message);
    };
  }

  #receive(message: FromDocument): void {
    const { profile, log } = this.parts;
    if (message.type === 'navigate') void this.#navigate(message);
    else if (message.type === 'save') this.parts.onAttachment({ name: safeName(message.name), body: message.body });
    else if (message.type === 'back') this.#leaveBackwards();
    else if (message.type === 'cookie') profile.cookies.store(message.text, this.url, 'script');
    else if (message.type === 'storage') profile.storage = message.storage;
    else if (message.type === 'log') log(`${message.text}\n`);
    else if (message.type === 'event') this.parts.onEvent?.(message.text);
    else if (message.type === 'obeyed') this.#asked.get(message.id)?.(message.answer);
    else if (message.type === 'address') {
      this.#depth = message.depth;
      this.#setAddress(message.url, true);
    } else if (message.type === 'problem') this.#onProblem(message);
  }

  /** Finding a problem's place reads the whole project, so that is done once for each, and for only so many. */
  #onProblem(problem: DocumentProblem): void {
    const { problems, site, log } = this.parts;
    log(`${problem.text}\n`);
    this.#isIncomplete ||= problem.isCode ?? false;
    const seen = this.#seen.get(problem.kind) ?? new Set();
    const key = JSON.stringify(problem);
    if (seen.has(key) || seen.size >= MAX_PROBLEMS) return;
    this.#seen.set(problem.kind, seen.add(key));
    this.#report(problems.ofDocument(problem, site));
  }

  #answer(asked: SiteRequest, isAsset = false): Promise<FetchAnswer> {
    return this.#fetch(asked, isAsset).then(
      (response) => ({ response, cookies: this.parts.profile.cookies.headerFor(this.url, 'script') }),
      (error: unknown) => ({ error: (error as Error).message }),
    );
  }
}
