// What to hide of a file that is private as a whole, such as an `.env`.
import { isVariable, looksGenerated } from './contents.ts';
import type { Named } from './mask.ts';

const SECRET_NAME = /secret|token|pass|pw|(?<![a-z])pin|pin(?![a-z])|key|auth|credential|salt|mnemonic/i;
/** Anywhere in a line, since JSON and `.netrc` may have many in one. */
const NAMED_VALUE = new RegExp(
  String.raw`[\w.-]{0,60}(?:${SECRET_NAME.source})[\w.-]{0,60}["']?[ \t]{0,40}[:= ][ \t]{0,40}(?:"([^"\n]{1,4096})"|'([^'\n]{1,4096})'|([^\s"']{1,4096}))`,
  'gi',
);
const MAX_LINE = 4096;
const LAST_FIELD = /[^\s:/]{1,200}:[^\s:@/]{4,200}(?:@|$)/gm;
const SETTING = /^(#?\s?[\w"'[\]. -]{1,100}?[:=]\s*)?(.*)/;
const NO_SECRET = /^(["']?(true|false|null|none|\d{0,5}|.{0,3})["']?,?$|-----|\[[\w .-]*\]$|["']?\$\{)/i;
/** Values that everyone knows, and that a project uses as words too. */
const DEFAULT_VALUE = /^(postgres(ql)?|password|secret|changeme|admin|example|testing|development|localhost|\w{0,5})$/i;
const TOKEN = /[^\s"'=:,;@\\<>]+/g;

/** A weak password such as "postgres" is a word in other files too, so it is recognised only together with its name. */
function secretSettings(path: string, text: string): string[] {
  return [...text.matchAll(NAMED_VALUE)].flatMap(([whole, ...forms]) => {
    const value = forms.join('');
    if (isVariable(value) || /^[~./]|^https?:|^-----/.test(value) || /^(true|false|\d{1,5}|[{[])$/i.test(value))
      return [];
    if (/^[\w.-]+ +[^:=\s]/.test(whole) && !/netrc$/i.test(path)) return [];
    return value.length >= 16 || (value.length >= 8 && /\d/.test(value) && /\D/.test(value)) ? value : whole;
  });
}

function unnamedSecrets(path: string, text: string): string[] {
  const fields = /(pgpass|htpasswd)$/i.test(path)
    ? text.match(LAST_FIELD)
    : text.match(/(?<=:\/\/)[^\s:/@]{0,200}:[^\s/@]{1,200}@/g);
  return [...(fields ?? []), ...(text.match(TOKEN) ?? []).filter((token) => looksGenerated(token, 16))];
}

/** Any line may hold a secret, whatever its name. A bare one counts only if it could not be a word of any other text. */
function settings(text: string): Named[] {
  return text.split('\n').flatMap((line): Named[] => {
    const [, name = '', value = ''] = SETTING.exec(line.trim()) ?? [];
    const isComment = !name && value.startsWith('#');
    if (isComment || NO_SECRET.test(value) || (!name && value.length < 8)) return [];
    // Code prints a value without its name.
    const bare = value.slice(0, MAX_LINE).replace(/^(["'])(.*)\1,?$/, '$2');
    const isTelling = SECRET_NAME.test(name) && bare.length > 5 && !DEFAULT_VALUE.test(bare);
    return [[name, value.slice(0, MAX_LINE)], ...(isTelling ? [['', bare] satisfies Named] : [])];
  });
}

/** `values` are hidden in other files too. `lines` are hidden only where this file is quoted, and repeat none of them. */
export function readPrivateFile(path: string, text: string): { values: string[]; lines: Named[] } {
  const values = new Set([...secretSettings(path, text), ...unnamedSecrets(path, text)]);
  return { values: [...values], lines: settings(text).filter(([name, value]) => name || !values.has(value)) };
}
