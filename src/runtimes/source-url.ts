/** Empty stands for none. Throws a message for the user. */
export function cleanSourceUrl(typed: string, what: string): string {
  const text = typed.trim();
  if (/^(none)?$/i.test(text)) return '';
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null;
  // The URL can appear in a check's notes, which are stored and shared with the run.
  if (!url || url.username || url.password || url.search)
    throw new Error(`The ${what} must be an https:// or http:// address, with no password or query.`);
  return url.origin + url.pathname.replace(/\/+$/, '');
}
