// Fetches a package, checks it, and keeps what can be loaded. Nothing of it runs here.
import { base64, hex } from '@scure/base';
import { parseTar } from 'nanotar';
import { bodyOf, fetchPlainly, keep, kept, MAX_FILE_MB } from '../../package-cache.ts';
import { ASSET } from '../vite/assets.ts';
import { NotInstalled, type Release } from './releases.ts';
import type { Placed } from './tree.ts';

const MAX_UNPACKED_MB = 150;
const DECLARATIONS = /\.d\.[cm]?ts$/;
const LOADABLE = /\.([cm]?js|json|css)$/;
const NATIVE = /\.node$|^binding\.gyp$/;

/** Each blob is a JSON object of texts by absolute path. An image or a font is in base64. */
export interface InstalledPackage {
  /** The same for the same files in the same folder. */
  key: string;
  code: Blob;
  types: Blob;
}

async function isIntact(bytes: Uint8Array<ArrayBuffer>, { integrity = '', shasum }: Release['dist']): Promise<boolean> {
  const digest = async (name: string): Promise<Uint8Array> => new Uint8Array(await crypto.subtle.digest(name, bytes));
  const [, bits, expected] = /\bsha(512|384|256|1)-(\S+)/.exec(integrity) ?? [];
  return bits ? base64.encode(await digest(`SHA-${bits}`)) === expected : hex.encode(await digest('SHA-1')) === shasum;
}

async function download({ name, release: { dist } }: Placed): Promise<Uint8Array<ArrayBuffer>> {
  const cached = await kept(dist.tarball).then((found) => found && bodyOf(found));
  if (cached && (await isIntact(cached, dist))) return cached;
  const unreachable = new NotInstalled(`${name} could not be downloaded`, 'passing');
  const response = /^https?:/.test(dist.tarball) && (await fetchPlainly(dist.tarball, '*/*', true).catch(() => null));
  if (!response || !response.ok) throw unreachable;
  const bytes = await bodyOf(response).catch(() => Promise.reject(unreachable));
  if (!bytes) throw new NotInstalled(`${name} is larger than ${MAX_FILE_MB} MB`, 'runtime');
  if (!(await isIntact(bytes, dist))) throw new NotInstalled(`${name} does not match its published hash`, 'passing');
  await keep(dist.tarball, new Response(bytes));
  return bytes;
}

export async function unpack(placed: Placed): Promise<InstalledPackage> {
  const { name, folder, release } = placed;
  const unzipped = new Blob([await download(placed)]).stream().pipeThrough(new DecompressionStream('gzip'));
  const tar = await bodyOf(new Response(unzipped), MAX_UNPACKED_MB).catch(() => null);
  if (!tar) throw new NotInstalled(`${name} is no archive of at most ${MAX_UNPACKED_MB} MB`, 'runtime');
  const code: Record<string, string> = {};
  // The compiler tells a package that has no types from one that is not there.
  const types: Record<string, string> = { [`${folder}/index.js`]: '' };
  for (const file of parseTar(tar)) {
    const inside = file.name.replace(/^[^/]*\/(\.\/)*/, '');
    if (file.type !== 'file' || inside.split('/').includes('..')) continue;
    if (NATIVE.test(inside)) throw new NotInstalled(`${name} is a native addon`, 'runtime');
    const path = `${folder}/${inside}`;
    if (DECLARATIONS.test(path) || path.endsWith('/package.json')) types[path] = file.text;
    if (LOADABLE.test(path)) code[path] = file.text;
    else if (ASSET.test(path)) code[path] = base64.encode(file.data ?? new Uint8Array());
  }
  const key = `${folder} ${release.dist.integrity ?? release.dist.shasum ?? ''}`;
  return { key, code: new Blob([JSON.stringify(code)]), types: new Blob([JSON.stringify(types)]) };
}
