// The requests that the page makes for the resolver.
import { hex } from '@scure/base';
import { bodyOf, fetchPlainly, keep, kept, MAX_FILE_MB } from '../package-cache.ts';
import type { BridgedRequest } from '../sandbox/fetch-bridge.ts';

const FILE = /^https?:[^?#]*\.(whl(\.metadata)?|tar\.gz|zip)([?#]|$)/;
/** resolve.py knows these two, and passes their text on. */
const [TOO_LARGE, WRONG_HASH] = [413, 412];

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
  const response = await fetchPlainly(url, accept, isFile);
  if (!response.ok) return new Response(null, { status: response.status });
  const result = await checked(url, response);
  if (isFile && result.ok) await keep(url, result.clone());
  return result;
}
