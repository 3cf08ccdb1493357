// The secrets in a text, as the strings that must not leave the machine.
import { knownTokensIn } from './known-tokens.ts';

/** No value is longer, and the bound keeps each pattern linear. */
const VALUE = String.raw`[^\s"'\x60,;\\<>]{1,4096}`;
const WORD = String.raw`(?:secret|token|pass(?:word|wd|phrase)|pwd|(?:api|access|private|secret|account|[a-z](?<!public|primary|foreign|cache|sort)(?=[_-]))[_-]?key(?:_base)?|_auth(?:ident)?)`;
const ASSIGNED = new RegExp(
  String.raw`${WORD}["'\]]{0,2}[ \t]{0,40}(?::=|=>|[:=])[ \t]{0,40}(\\?["'\x60]|)(${VALUE})`,
  'gi',
);
const IN_URL = /:\/\/[^\s:/@"'\x60]{0,200}:([^\s/@,"'\x60]{1,200})@([\w.-]{1,253})/g;
const GOOGLE_KEY = /\bAIza[\w-]{35}(?![\w-])/g;
const SENT = /(?:\bBearer |<password>)([\w.~+/=!@#-]{10,4096})/gi;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?=([^]{40,20000}?)-----END )/g;
const KEY_LINE = /[A-Za-z\d+/]{16,}={0,2}/g;

const PLACEHOLDER = /your|x{4}|example|placeholder|change.?(me|this|it)|redacted|\*{3}|\.{3}|0{8}/i;
const HARMLESS = /sample|dummy|fake|test|insecure|dev|local|123456|abcdef|^[~./[]|:\/\/|\[-?\d+\]/i;
const VARIABLE = /^[$%{(<!]|\$\{|\{\{/;
const LOCAL_HOST = /^[^.]*$|^(127|0)\.|(^|\.)(example(\.\w+)?|test|local|localhost|invalid|docker\.internal)$/i;

const SETTINGS_FILE =
  /\.(json|ya?ml|toml|ini|cfg|conf|config|properties|tfvars|sh|bash|zsh|ps1)$|(^|\/)(\.\w+rc|Dockerfile|Makefile)$/i;
const REGISTRY_FILE = /(^|\/)\.(npmrc|pypirc|yarnrc(\.yml)?)$/i;
/** Made-up values are at home here, so only a form that gives a secret away counts. */
const MADE_UP =
  /(^|[/._-])(tests?|specs?|fixtures?|mocks?|docs?|examples?|samples?|template|lock)([/._-]|$)|\.(md|rst)$/i;

/** Words, names and versions change between letters, capitals and digits far less often than a generated value does. */
export function looksGenerated(value: string, minimum: number): boolean {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  return value.length >= minimum && /\d/.test(value) && /[a-z]/i.test(value) && runs >= Math.min(value.length / 4, 12);
}

export const isVariable = (value: string): boolean => VARIABLE.test(value);

function assignedIn(path: string, text: string): string[] {
  const [isSettings, isRegistry] = [SETTINGS_FILE.test(path), REGISTRY_FILE.test(path)];
  return [...text.matchAll(ASSIGNED)].flatMap(([, quote, value = '']) => {
    if (isVariable(value) || PLACEHOLDER.test(value)) return [];
    if (isRegistry) return value.length >= 6 ? value : [];
    if (HARMLESS.test(value) || !(isSettings || (quote && !/[()[\]{}|]/.test(value.slice(0, 8))))) return [];
    return looksGenerated(value, isSettings ? 10 : 20) ? value : [];
  });
}

function sentIn(text: string): string[] {
  const values = [...text.matchAll(SENT)].map(([, value = '']) => value);
  return values.filter((value) => looksGenerated(value, 12) && !PLACEHOLDER.test(value) && !HARMLESS.test(value));
}

function passwordsInUrls(text: string): string[] {
  return [...text.matchAll(IN_URL)].flatMap(([, password = '', host = '']) => {
    const isReal = !LOCAL_HOST.test(host) && !isVariable(password) && !PLACEHOLDER.test(password);
    return isReal && password.length >= 8 && /[^a-z_-]/.test(password.toLowerCase()) ? password : [];
  });
}

/** Line by line, since a search or a string in code shows a key in pieces. */
function privateKeysIn(text: string): string[] {
  return [...text.matchAll(PRIVATE_KEY)].flatMap(([, body = '']) => {
    const lines = body.replaceAll(/\\+[nr]/g, '\n').match(KEY_LINE) ?? [];
    return lines.some((line) => looksGenerated(line, 40) && !PLACEHOLDER.test(line.slice(0, 10))) ? lines : [];
  });
}

export interface Secret {
  /** In the user's words, such as "a private key". */
  what: string;
  values: string[];
}

export function secretByContent(path: string, text: string): Secret | null {
  const isMadeUp = MADE_UP.test(path);
  const found: Secret[] = [
    { what: 'a private key', values: privateKeysIn(text) },
    {
      what: 'a token',
      values: [...knownTokensIn(path, text), ...(text.match(GOOGLE_KEY) ?? [])].filter(
        (token) => !PLACEHOLDER.test(token) && !isVariable(token.replace(/^["']/, '')) && /[\dA-Z]/.test(token),
      ),
    },
    { what: 'a password', values: isMadeUp ? [] : passwordsInUrls(text) },
    { what: 'a password or a token', values: isMadeUp ? [] : [...assignedIn(path, text), ...sentIn(text)] },
  ].filter(({ values }) => values.length > 0);
  return found[0] ? { what: found[0].what, values: found.flatMap(({ values }) => values) } : null;
}
