/** micropip's own default, as scripts/pack_python.py found it. */
export const [DEFAULT_INDEX = ''] = Object.values(
  import.meta.glob<string>('/.cache/python/default-index.json', { import: 'default', eager: true }),
);

/** Empty stands for no index. Throws a message for the user. */
export function cleanIndexUrl(typed: string): string {
  const text = typed.trim();
  if (/^(none)?$/i.test(text)) return '';
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null;
  // The URL can appear in a check's notes, which are stored and shared with the run.
  if (!url || url.username || url.password || url.search)
    throw new Error('The package index must be an https:// or http:// address, with no password or query.');
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** With an index on this machine nothing is fetched from the internet, so Pyodide's distribution is looked for there. */
export function mirrorBeside(index: string): string | null {
  const url = index ? new URL(index) : null;
  return url && /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(url.hostname) ? `${url.origin}/pyodide/` : null;
}
