// What scripts/pack-python.ts and scripts/pack-images.ts prepared.
import type { Downloads } from '../downloads.ts';
import type { Image, Snapshot } from './images.ts';
import type { BootInput } from './jobs.ts';
import { withDependencies, type Catalogue } from './packages.ts';

type Core = Omit<BootInput, 'snapshot'>;

interface Manifest {
  core: Record<keyof Core, number>;
  packages: Catalogue;
}

const urls = import.meta.glob<string>('/.cache/{python,images}/*.bin', {
  query: '?url',
  import: 'default',
  eager: true,
});
const [manifest] = Object.values(
  import.meta.glob<Manifest>('/.cache/python/manifest.json', { import: 'default', eager: true }),
);
const [snapshots] = Object.values(
  import.meta.glob<Record<string, number>>('/.cache/images/sizes.json', { import: 'default', eager: true }),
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

export async function downloadInterpreter(downloads: Downloads): Promise<Core> {
  const part = (name: keyof Core): Promise<Blob> => download(downloads, `core-${name}`, core[name]);
  const [loader, glue, wasm, stdlib] = await Promise.all([part('loader'), part('glue'), part('wasm'), part('stdlib')]);
  return { loader, glue, wasm, stdlib };
}

export async function downloadSnapshot(downloads: Downloads, image: Image): Promise<Snapshot> {
  const part = (name: string): Promise<Blob> =>
    downloads.getGzipped(urls[`/.cache/images/${name}.bin`] ?? name, snapshots?.[name] ?? 0);
  const [memory, files] = await Promise.all([part(`${image}-memory`), part(`${image}-files`)]);
  return { memory, files };
}

export function downloadPackages(downloads: Downloads, names: readonly string[]): Promise<Blob[]> {
  return Promise.all(names.map((name) => download(downloads, name, BUNDLED[name]?.bytes ?? 0)));
}
