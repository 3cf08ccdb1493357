// The interpreter and the packages that scripts/pack-python.ts prepared.
import type { Downloads } from '../downloads.ts';
import type { BootInput } from './jobs.ts';
import { withDependencies, type Catalogue } from './packages.ts';

interface Manifest {
  core: Record<keyof BootInput, number>;
  packages: Catalogue;
}

const urls = import.meta.glob<string>('/.cache/python/*.bin', { query: '?url', import: 'default', eager: true });
const [manifest] = Object.values(
  import.meta.glob<Manifest>('/.cache/python/manifest.json', { import: 'default', eager: true }),
);
if (!manifest) throw new Error('The Python packages are missing from this build. Run `npm run build`.');
const { core, packages } = manifest;

export const BUNDLED: Catalogue = packages;
export const FOR_PROJECTS: Catalogue = Object.fromEntries(
  Object.entries(packages).filter(([name]) => !['resolver', 'resolvelib'].includes(name)),
);

/** Our way of running tests is built on these versions, so no project can replace them. */
export const RUNNER = withDependencies(FOR_PROJECTS, ['pytest', 'coverage']);

function download(downloads: Downloads, name: string, bytes: number): Promise<Blob> {
  return downloads.get(urls[`/.cache/python/${name}.bin`] ?? name, bytes);
}

export async function downloadInterpreter(downloads: Downloads): Promise<BootInput> {
  const part = (name: keyof BootInput): Promise<Blob> => download(downloads, `core-${name}`, core[name]);
  const [loader, glue, wasm, stdlib] = await Promise.all([part('loader'), part('glue'), part('wasm'), part('stdlib')]);
  return { loader, glue, wasm, stdlib };
}

export function downloadPackages(downloads: Downloads, names: readonly string[]): Promise<Blob[]> {
  return Promise.all(names.map((name) => download(downloads, name, BUNDLED[name]?.bytes ?? 0)));
}
