// Tells a file that must stay on the user's machine from an ordinary one.
import { isBinary } from '../run/binary.ts';
import { isVariable, looksGenerated, secretByContent } from './contents.ts';
import type { Named } from './mask.ts';
import { secretByName } from './names.ts';

const NAMED_VALUE =
  /[\w.-]{0,60}(?:secret|token|pass|pwd|key|auth|credential|salt)[\w.-]{0,60}["']?[ \t]{0,40}[:= ][ \t]{0,40}(?:"([^"\n]{1,4096})"|'([^'\n]{1,4096})'|([^\s"']{1,4096}))/gi;
const MAX_LINE = 4096;
const LAST_FIELD = /[^\s:/]{1,200}:[^\s:@/]{4,200}(?:@|$)/gm;
const SETTING = /^(#?\s?[\w"'[\]. -]{1,100}?[:=]\s*)?(.*)/;
const NO_SECRET = /^(["']?(true|false|null|none|\d{0,5}|.{0,3})["']?,?$|-----|\[[\w .-]*\]$|["']?\$\{)/i;
const SECRET_NAME = /secret|token|pass|pw|pin|key|auth|credential|salt|mnemonic/i;
/** Values that everyone knows, and that a project uses as words too. */
const DEFAULT_VALUE = /^(postgres(ql)?|password|secret|changeme|admin|example|testing|development|localhost|\w{0,5})$/i;
const TOKEN = /[^\s"'=:,;@\\<>]+/g;

export interface SecretFile {
  /** Why it is taken for one, as a list of left-out files words it. */
  reason: string;
  /** All of it is private, and not only its `values`. */
  isWhole: boolean;
  values: string[];
  /** The lines of a file that is private as a whole. */
  lines: Named[];
}

/** A weak password such as "postgres" is a word in other files too, so it is recognised only together with its name. */
function valuesOfPrivateFile(path: string, text: string): string[] {
  const named = [...text.matchAll(NAMED_VALUE)].flatMap(([whole, ...forms]) => {
    const value = forms.join('');
    if (isVariable(value) || /^[~./]|^https?:|^-----/.test(value) || /^(true|false|\d{1,5}|[{[])$/i.test(value))
      return [];
    if (/^[\w.-]+ +[^:=\s]/.test(whole) && !/netrc$/i.test(path)) return [];
    return value.length >= 16 || (value.length >= 8 && /\d/.test(value) && /\D/.test(value)) ? value : whole;
  });
  const fields = /(pgpass|htpasswd)$/i.test(path)
    ? text.match(LAST_FIELD)
    : text.match(/(?<=:\/\/)[^\s:/@]{0,200}:[^\s/@]{1,200}@/g);
  return [...named, ...(fields ?? []), ...(text.match(TOKEN) ?? []).filter((token) => looksGenerated(token, 16))];
}

/** Any line may hold a secret, whatever its name. A bare one counts only if it could not be a word of any other text. */
function linesOfPrivateFile(text: string): Named[] {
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

/** Takes a file as it is stored. */
export function secretIn(path: string, stored: string): SecretFile | null {
  const text = isBinary(stored) ? '' : stored;
  const [name, content] = [secretByName(path, stored), secretByContent(path, text)];
  if (name)
    return {
      reason: `it is ${name}`,
      isWhole: true,
      values: [...(content?.values ?? []), ...valuesOfPrivateFile(path, text)],
      lines: linesOfPrivateFile(text),
    };
  return content && { reason: `it holds ${content.what}`, isWhole: false, values: content.values, lines: [] };
}
