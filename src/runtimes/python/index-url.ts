import { cleanSourceUrl } from '../source-url.ts';

/** micropip's own default, as scripts/pack_python.py found it. */
export const [DEFAULT_INDEX = ''] = Object.values(
  import.meta.glob<string>('/.cache/python/default-index.json', { import: 'default', eager: true }),
);

export const cleanIndexUrl = (typed: string): string => cleanSourceUrl(typed, 'package index');

/** With an index on this machine nothing is fetched from the internet, so Pyodide's distribution is looked for there. */
export function mirrorBeside(index: string): string | null {
  const url = index ? new URL(index) : null;
  return url && /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(url.hostname) ? `${url.origin}/pyodide/` : null;
}
