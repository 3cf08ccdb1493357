/** A base URL in the one spelling that keys are filed under. Throws a message for the user. */
export function cleanBaseUrl(typed: string): string {
  const text = typed.trim();
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text))
    throw new Error('The base URL must start with https:// or http://, as in https://example.com/v1.');
  const url = new URL(text);
  // The URL is stored and shared with the run.
  if (url.username || url.password || url.search || url.hash)
    throw new Error('The base URL cannot hold a password or a query. Give the key as the key.');
  return url.origin + url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|responses|messages)$/, '');
}

export function cleanKey(typed: string): string {
  const key = typed.trim().replace(/^Bearer\s+/i, '');
  if (/[^\x21-\x7e]/.test(key)) throw new Error('The key holds a space or an unusual character. Copy it again.');
  return key;
}

export function cleanWorkspace(typed: string): string {
  const id = typed.trim();
  if (id && !/^wrkspc_\w+$/.test(id))
    throw new Error('A workspace ID starts with wrkspc_. Copy it from Settings, Workspaces in Anthropic’s console.');
  return id;
}

/** Providers name the account in their errors, which are stored and shared with the run. */
export function withoutAccountIds(text: string): string {
  const prefixed = /\b(?:org|proj|user|wrkspc)[-_](?=[a-z]*[A-Z\d])[a-zA-Z\d]{12,}/g;
  const named = /(?<=\b(?:organization|project|project_number|workspace|account)\W{1,3})[\da-f][\da-f-]{8,}\b/gi;
  return text.replaceAll(prefixed, '[id]').replaceAll(named, '[id]');
}

/** Shorter keys are placeholders such as "lm-studio", which may rightly occur in a project's files. */
export function isSecret(key: string): boolean {
  return key.length >= 16;
}

export function withoutKey(text: string, key: string): string {
  return key.length < 6 ? text : text.replaceAll(key, '[key]');
}
