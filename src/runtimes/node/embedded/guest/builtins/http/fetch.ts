import { Readable } from 'node:stream';
import { loop } from '../../event-loop.ts';
import { refuse } from '../../missing.ts';
import { ClientRequest } from './client.ts';
import type { IncomingMessage } from './messages.ts';

const MAX_REDIRECTS = 20;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const BODILESS = new Set([204, 205, 304]);
const DEFAULT_HEADERS = {
  accept: '*/*',
  'accept-language': '*',
  'user-agent': 'node',
  'accept-encoding': 'gzip, deflate',
};

/** A browser's own headers drop cookies and the like. Headers that stand alone keep all. */
function keepHeaders(message: { headers: Headers }, given: HeadersInit | undefined): void {
  const headers = new Headers(given);
  for (const [name, value] of message.headers) if (!headers.has(name)) headers.set(name, value);
  Object.defineProperty(message, 'headers', { value: headers });
}

export class Request extends globalThis.Request {
  constructor(input: RequestInfo | URL, init?: RequestInit) {
    const other = input instanceof Request ? input : null;
    if (!other && !URL.canParse(input as string)) throw new TypeError(`Failed to parse URL from ${input as string}`);
    super(input, init);
    keepHeaders(this, init?.headers ?? other?.headers);
  }
}

export class Response extends globalThis.Response {
  constructor(body?: BodyInit | null, init?: ResponseInit) {
    super(body, init);
    keepHeaders(this, init?.headers);
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof (Object.getPrototypeOf(Response) as typeof Response);
  }
}

interface Exchange {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body: Uint8Array | null;
}

function exchange({ url, method, headers, body }: Exchange, signal: AbortSignal): Promise<IncomingMessage> {
  if (url.protocol !== 'http:') refuse(`fetch of ${url.protocol}//${url.host} (there is no network)`);
  const length = body && { 'content-length': body.length };
  const request = new ClientRequest(url, { method, signal, headers: { ...headers, ...length } });
  return new Promise((resolve, reject) => {
    request.on('error', (cause) => reject(signal.aborted ? (signal.reason as Error) : failed(cause)));
    request.on('response', (response: IncomingMessage) => {
      signal.addEventListener('abort', () => response.destroy(signal.reason as Error));
      resolve(response);
    });
    request.end(body);
  });
}

const failed = (cause: Error): Error => new TypeError('fetch failed', { cause });

function responseFrom(message: IncomingMessage, { url, method }: Exchange, redirected: boolean): Response {
  const headers = Object.entries(message.headers).flatMap(([name, value = []]) =>
    [value].flat().map((each): [string, string] => [name, each]),
  );
  if (message.headers['content-encoding']) refuse('fetch of a compressed response');
  const status = message.statusCode ?? 200;
  const body = method === 'HEAD' || BODILESS.has(status) ? null : (Readable.toWeb(message) as ReadableStream);
  const response = new Response(body, { status, statusText: message.statusMessage ?? '', headers });
  return Object.defineProperties(response, {
    url: { value: url.href.replace(/#.*/, '') },
    redirected: { value: redirected },
  });
}

export async function fetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const request = new Request(input, init);
  request.signal.throwIfAborted();
  // Firefox's requests have no `body`, so there only reading tells.
  const bytes = request.body === null ? null : new Uint8Array(await loop.keepAlive(request.arrayBuffer()));
  let next: Exchange = {
    url: new URL(request.url),
    method: request.method,
    headers: { ...DEFAULT_HEADERS, ...Object.fromEntries(request.headers) },
    body: request.body || bytes?.length ? bytes : null,
  };
  delete next.headers.host;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const message = await exchange(next, request.signal);
    const { statusCode, headers } = message;
    const isRedirect = REDIRECTS.has(statusCode ?? 0) && typeof headers.location === 'string';
    if (!isRedirect || request.redirect === 'manual') return responseFrom(message, next, redirects > 0);
    if (request.redirect === 'error') throw failed(new Error('unexpected redirect'));
    message.resume();
    next = { ...next, url: new URL(String(headers.location), next.url) };
    if (statusCode === 303 || (next.method === 'POST' && (statusCode === 301 || statusCode === 302))) {
      const { 'content-type': _, 'content-length': __, ...kept } = next.headers;
      next = { ...next, method: 'GET', body: null, headers: kept };
    }
  }
  throw failed(new Error('redirect count exceeded'));
}
