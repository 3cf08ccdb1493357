// The requests that the page makes for the resolver, and the cache of what they bring.
import { hex } from '@scure/base';
import type { BridgedRequest } from '../sandbox/fetch-bridge.ts';

const CACHE = 'tabwright-packages';
const LOOKUP_MS = 20_000;
const FILE_MS = 120_000;
export const MAX_FILE_MB = 60;
const FILE = /^https?:[^?#]*\.(whl(\.metadata)?|tar\.gz|zip)([?#]|$)/;
/** resolve.py knows these two, and passes their text on. */
const [TOO_LARGE, WRONG_HASH] = [413, 412];

export const kept = (url: string): Promise<Response | undefined> => caches.match(url, { cacheName: CACHE });

/** A full disk must not fail a check, so whatever cannot be cached is only fetched again later. */
export async function keep(url: string, response: Response): Promise<void> {
  await (await caches.open(CACHE)).put(url, response).catch(() => undefined);
}

export async function dropKept(isStale: (url: string) => boolean): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) if (isStale(request.url)) await cache.delete(request);
}

/** Null as soon as it is known to be too large. */
async function bodyOf({ body, headers }: Response): Promise<Uint8Array<ArrayBuffer> | null> {
  const reader = body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;
  while (Math.max(received, Number(headers.get('content-length'))) <= MAX_FILE_MB * 1e6) {
    const chunk = (await reader?.read())?.value;
    if (!chunk) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(chunk);
    received += chunk.length;
  }
  await reader?.cancel();
  return null;
}

async function checked(url: string, response: Response): Promise<Response> {
  const body = await bodyOf(response);
  if (!body) return new Response(`is larger than ${MAX_FILE_MB} MB`, { status: TOO_LARGE });
  const expected = /#sha256=(.*)/.exec(url)?.[1]?.toLowerCase();
  if (expected !== undefined && hex.encode(new Uint8Array(await crypto.subtle.digest('SHA-256', body))) !== expected)
    return new Response('does not match its published hash', { status: WRONG_HASH });
  return new Response(body);
}

/** Only package files, and pages below `bases`, can be fetched. A file never changes, so it is fetched once. */
export async function fetchPackage(bases: readonly string[], { url, accept }: BridgedRequest): Promise<Response> {
  const isFile = FILE.test(url);
  if (!isFile && !bases.some((base) => url.startsWith(base))) throw new Error(`${url} is not part of the index.`);
  const cached = isFile && (await kept(url).then((found) => found && checked(url, found)));
  if (cached && cached.ok) return cached;
  const response = await fetch(url, {
    headers: { accept },
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    signal: AbortSignal.timeout(isFile ? FILE_MS : LOOKUP_MS),
  });
  if (!response.ok) return new Response(null, { status: response.status });
  const result = await checked(url, response);
  if (isFile && result.ok) await keep(url, result.clone());
  return result;
}
