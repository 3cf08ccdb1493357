// Where a reference's solve.sh would copy its files. The script is read, and never run.
import picomatch from 'picomatch';
import { parse, type ParseEntry } from 'shell-quote';
import { filesBelow, isWithin, tidyPath } from '../../run/paths.ts';
import type { Folder } from '../tree.ts';

/** Stands for the script's own folder. */
const HERE = '/solution';
const WORKSPACE = '/workspace';

const OWN_FOLDER = /\$\(dirname (?:-- )?"?\$(?:0|\{0\}|\{BASH_SOURCE(?:\[0\])?\})"?\)/g;
const FULL_PATH = /\$\(cd (?:-- )?"?([^"\s]+)"? && pwd(?: -P)?\)/g;
const HERE_DOCUMENT = /<<-? *['"]?(\w+)['"]?.*\n[^]*?^\t*\1$/gm;
const STREAM_NUMBER = /(?<= )\d(?=[<>])/g;
const TAKES_VALUE = /^-[a-zA-Z]*[mog]$/;

interface Shell {
  variables: Map<string, string>;
  folder: string;
  /** Those that are known to exist. A copy to one of them goes inside it. */
  folders: string[];
}

function wordsOf(line: string, { variables }: Shell): ParseEntry[] {
  const valueOf = (expression: string): string => {
    const [name = '', fallback] = expression.split(':-');
    return variables.get(name) ?? fallback ?? `$${name}`;
  };
  try {
    return parse(line, valueOf);
  } catch {
    return [];
  }
}

/** Lazily, since a line may use a variable that the one before has set. */
function* commandsIn(script: string, shell: Shell): Generator<string[]> {
  const plain = script.replace(HERE_DOCUMENT, '').replaceAll('\\\n', ' ').replace(OWN_FOLDER, HERE);
  for (const line of plain.replace(FULL_PATH, '$1').replace(STREAM_NUMBER, '').split('\n')) {
    let words: string[] = [];
    for (const entry of wordsOf(line, shell)) {
      if (typeof entry === 'string') words.push(entry);
      else if ('pattern' in entry) words.push(entry.pattern);
      else {
        yield words;
        words = [];
      }
    }
    yield words;
  }
}

const resolved = (path: string, { folder }: Shell): string =>
  tidyPath(path.startsWith('/') ? path : `${folder}/${path}`);

/** Pairs of a path in the solution's folder and the full path of its copy. */
function copiesBy(words: string[], paths: readonly string[], shell: Shell): [string, string][] {
  const operands = words.filter((word, index) => !word.startsWith('-') && !TAKES_VALUE.test(words[index - 1] ?? ''));
  const hasFlag = (letter: string): boolean => words.some((word) => /^-\w+$/.test(word) && word.includes(letter));
  const target = (hasFlag('t') ? operands.shift() : operands.pop()) ?? '';
  // Only running the script would tell where that is.
  if (target.includes('$')) return [];
  const destination = resolved(target, shell);
  const isFolder =
    hasFlag('t') ||
    /\/\.?$/.test(target) ||
    (!hasFlag('T') && shell.folders.some((folder) => isWithin(folder, destination)));
  return operands.flatMap((source) => {
    const matches = picomatch(resolved(source, shell));
    return paths.flatMap((path): [string, string][] => {
      const parts = `${HERE}/${path}`.split('/');
      const last = parts.findIndex((_, index) => index > 0 && matches(parts.slice(0, index + 1).join('/')));
      const keepsName = isFolder && !/(^|\/)\.$/.test(source);
      return last < 0 ? [] : [[path, [destination, ...parts.slice(keepsName ? last : last + 1)].join('/')]];
    });
  });
}

/** The files by their paths in the workspace. One that no `cp` or `install` names keeps its own path. */
export function placedBy(script: string, files: Folder, starter: Folder): Folder {
  const folders = [WORKSPACE, ...[...starter.keys()].map((path) => `${WORKSPACE}/${path}`.replace(/\/[^/]*$/, ''))];
  const shell: Shell = { variables: new Map(), folder: WORKSPACE, folders };
  const copies: [to: string, from: string][] = [];
  for (const words of commandsIn(script, shell)) {
    const [command = '', ...rest] = /^(export|readonly|local)$/.test(words[0] ?? '') ? words.slice(1) : words;
    const [, variable, value = ''] = /^(\w+)=(.*)$/.exec(command) ?? [];
    if (variable) shell.variables.set(variable, value);
    else if (command === 'cd') shell.folder = resolved(rest.at(-1) ?? '', shell);
    else if (command === 'mkdir' || (command === 'install' && rest.includes('-d')))
      folders.push(...rest.map((path) => resolved(path, shell)));
    else if (command === 'cp' || command === 'install')
      for (const [from, to] of copiesBy(rest, [...files.keys()], shell)) copies.push([to, from]);
  }
  const placed = [...filesBelow(copies, WORKSPACE)];
  const moved = new Set(placed.map(([, from]) => from));
  return new Map([
    ...[...files].filter(([path]) => !moved.has(path)),
    ...placed.map(([to, from]) => [to, files.get(from) ?? ''] as const),
  ]);
}
