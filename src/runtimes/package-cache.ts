// What the page has fetched from package indexes and registries.
const CACHE = 'tabwright-packages';
const LOOKUP_MS = 20_000;
const FILE_MS = 120_000;
export const MAX_FILE_MB = 60;

/** A request that says nothing of the user. */
export function fetchPlainly(url: string, accept: string, isFile: boolean): Promise<Response> {
  const signal = AbortSignal.timeout(isFile ? FILE_MS : LOOKUP_MS);
  return fetch(url, { headers: { accept }, credentials: 'omit', referrerPolicy: 'no-referrer', signal });
}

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
export async function bodyOf(
  { body, headers }: Response,
  maxMegabytes = MAX_FILE_MB,
): Promise<Uint8Array<ArrayBuffer> | null> {
  const reader = body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;
  while (Math.max(received, Number(headers.get('content-length'))) <= maxMegabytes * 1e6) {
    const chunk = (await reader?.read())?.value;
    if (!chunk) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(chunk);
    received += chunk.length;
  }
  await reader?.cancel();
  return null;
}
