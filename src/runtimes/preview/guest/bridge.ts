// A previewed document's only way out: a port to the page, which hands each request to the site.
import type { DocumentProblem, FetchAnswer, FromDocument, Shown } from '../messages.ts';
import type { SiteRequest } from '../../../run/site.ts';

const WITHOUT_BODY = [101, 204, 205, 304];
/** Of each sort, for one document. A loop could send millions. */
const MAX_REPORTS = 300;

const later = setTimeout.bind(window);

export class Bridge {
  /** What `document.cookie` reads. */
  cookies: string;
  url: string;
  readonly #work = new Set<Promise<unknown>>();
  readonly #reports = new Map<string, number>();

  constructor(
    private readonly port: MessagePort,
    readonly shown: Shown,
  ) {
    this.cookies = shown.cookies;
    this.url = shown.url;
  }

  send(message: FromDocument, transfer: Transferable[] = []): void {
    this.port.postMessage(message, transfer);
  }

  log(text: string): void {
    if (this.#mayReport('log')) this.send({ type: 'log', text: text.slice(0, 2000) });
  }

  problem(kind: DocumentProblem['kind'], text: string, more: Partial<DocumentProblem> = {}): void {
    if (this.#mayReport(kind)) this.send({ type: 'problem', kind, text: text.slice(0, 2000), ...more });
  }

  blocked(address: string, isCode: boolean): void {
    this.problem('blocked', `Blocked ${address}: the preview has no network.`, { isCode });
  }

  #mayReport(sort: string): boolean {
    const count = this.#reports.get(sort) ?? 0;
    this.#reports.set(sort, count + 1);
    return count < MAX_REPORTS;
  }

  /** Notes work that the document is still waiting for. */
  track<Result>(work: Promise<Result>): Promise<Result> {
    this.#work.add(work);
    return work.finally(() => this.#work.delete(work));
  }

  later(run: () => void): void {
    void this.track(new Promise((resolve) => later(resolve)).then(run));
  }

  get isBusy(): boolean {
    return this.#work.size > 0;
  }

  /** Resolves when the work so far has ended. */
  async idle(): Promise<void> {
    await Promise.allSettled(this.#work);
  }

  /** The path and query of an address, if it is on the site. */
  pathOf(address: string | URL, base = this.url): string | null {
    const url = URL.parse(address, this.shown.origin + base);
    const isOwn = url?.origin === this.shown.origin || ['localhost', '127.0.0.1'].includes(url?.hostname ?? '');
    return url?.protocol.startsWith('http') && isOwn ? url.pathname + url.search : null;
  }

  async describe(url: string, request: Request): Promise<SiteRequest> {
    const headers: SiteRequest['headers'] = [['referer', `http://localhost${this.url}`], ...request.headers];
    return { method: request.method, url, headers, body: new Uint8Array(await request.arrayBuffer()) };
  }

  readonly fetch = (input: RequestInfo | URL, init?: RequestInit): Promise<Response> =>
    this.track(this.#fetch(input, init));

  fetchAsset(path: string): Promise<Response> {
    return this.track(this.#fetch(path, undefined, true));
  }

  async #fetch(input: RequestInfo | URL, init?: RequestInit, isAsset = false): Promise<Response> {
    const address = input instanceof Request ? input.url : input;
    const url = this.pathOf(address);
    if (url === null) {
      this.blocked(String(address), true);
      throw new TypeError('Failed to fetch: the preview has no network.');
    }
    const request = await this.describe(
      url,
      new Request(input instanceof Request ? input : this.shown.origin + url, init),
    );
    const { origin, port } = new URL(address, this.shown.origin);
    if (origin !== this.shown.origin && port) request.port = Number(port);
    const { port1, port2 } = new MessageChannel();
    this.send({ type: 'fetch', request, isAsset }, [port2]);
    const answer = await new Promise<FetchAnswer>(
      (resolve) => (port1.onmessage = ({ data }: MessageEvent<FetchAnswer>) => resolve(data)),
    );
    init?.signal?.throwIfAborted();
    if ('error' in answer) throw new TypeError(answer.error);

    this.cookies = answer.cookies;
    const { status, headers, body, url: final } = answer.response;
    const response = new Response(WITHOUT_BODY.includes(status) ? null : body, { status, headers });
    return Object.defineProperties(response, {
      url: { value: this.shown.origin + final },
      redirected: { value: final !== url },
    });
  }
}
