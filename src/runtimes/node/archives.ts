// The archives that scripts/pack-node.ts prepared.
import type { Downloads } from '../downloads.ts';
import type { Catalogue } from './catalogue.ts';

const urls = import.meta.glob<string>('/.cache/node/*.bin', { query: '?url', import: 'default', eager: true });
const [catalogue] = Object.values(
  import.meta.glob<Catalogue>('/.cache/node/manifest.json', { import: 'default', eager: true }),
);
if (!catalogue) throw new Error('The Node packages are missing from this build. Run `npm run build`.');

export const CATALOGUE: Catalogue = catalogue;

export function downloadArchive(downloads: Downloads, name: string): Promise<Blob> {
  return downloads.get(urls[`/.cache/node/${name}.bin`] ?? name, CATALOGUE.bytes[name] ?? 0);
}
