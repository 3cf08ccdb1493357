const ENTRY = /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(?:(["'`])([^]*?)\2|([^#\r\n]*))/gm;

/** The variables of a folder's .env files that the app may see. `read` gives an empty text for a missing file. */
export function envFrom(read: (name: string) => string, mode: string, prefixes: string[]): Record<string, string> {
  const all: Record<string, string> = {};
  for (const name of ['.env', '.env.local', `.env.${mode}`, `.env.${mode}.local`])
    for (const [, key = '', quote, quoted, bare = ''] of read(name).matchAll(ENTRY)) {
      const value = quote === '"' ? (quoted ?? '').replaceAll('\\n', '\n') : (quoted ?? bare.trim());
      all[key] = value.replaceAll(/\$\{(\w+)\}/g, (_, other: string) => all[other] ?? '');
    }
  return Object.fromEntries(Object.entries(all).filter(([key]) => prefixes.some((prefix) => key.startsWith(prefix))));
}
