// A previewed document's only way out: a port to the page, which hands each request to the site.
import type { FetchAnswer, FromDocument, Shown } from '../messages.ts';
import type { SiteRequest } from '../../../run/site.ts';

const WITHOUT_BODY = [101, 204, 205, 304];

export class Bridge {
  /** What `document.cookie` reads. */
  cookies: string;
  url: string;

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
    this.send({ type: 'log', text: text.slice(0, 2000) });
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

  readonly fetch = async (input: RequestInfo | URL, init?: RequestInit): Promise<Response> => {
    const address = input instanceof Request ? input.url : input;
    const url = this.pathOf(address);
    if (url === null) {
      this.log(`Blocked ${String(address)}: the preview has no network.`);
      throw new TypeError('Failed to fetch: the preview has no network.');
    }
    const request = await this.describe(
      url,
      new Request(input instanceof Request ? input : this.shown.origin + url, init),
    );
    const { port1, port2 } = new MessageChannel();
    this.send({ type: 'fetch', request }, [port2]);
    const answer = await new Promise<FetchAnswer>(
      (resolve) => (port1.onmessage = ({ data }: MessageEvent<FetchAnswer>) => resolve(data)),
    );
    if ('error' in answer) throw new TypeError(answer.error);

    this.cookies = answer.cookies;
    const { status, headers, body, url: final } = answer.response;
    const response = new Response(WITHOUT_BODY.includes(status) ? null : body, { status, headers });
    return Object.defineProperties(response, {
      url: { value: this.shown.origin + final },
      redirected: { value: final !== url },
    });
  };
}
