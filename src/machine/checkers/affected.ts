// Which other files a change can affect: a module's own tests, and those that mention a name it redefined.
import { diffArrays } from 'diff';
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';

/** Bounds the diff's time. Past it every line counts as changed. */
const MAX_EDITS = 2000;
const MAX_LINE_LENGTH = 300;
/** They decide what any file can import. */
const MANIFEST = /(^|\/)(requirements[^/]*\.txt|pyproject\.toml|package\.json|tsconfig[^/]*\.json)$/;
const TEST_AFFIX = /^test_|[._](test|spec)$/;

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const CALLABLE =
  /^(?:export |default |async |static |public |private |get |set )*(?:def +|function\*? *)([\p{L}_$][\p{L}\p{N}_$]*)/u;
const METHOD = /^(?:async |static |public |private |get |set )*(?!(?:if|for|while|switch|catch)\b)([\w$]+)\(.*\{$/;
const OTHER =
  /^(?:export |default |abstract |declare )*(?:(?:class|interface|type|enum|const|let|var) +([\p{L}_$][\p{L}\p{N}_$]*)|(?:module\.)?(?:exports\.)?([\p{L}_$][\p{L}\p{N}_$]*) *(?::[^=]+$|(?::[^=]+)?=(?!=)))/u;
const ATTRIBUTE = /^(?:self|cls|this)\.([\p{L}_$][\p{L}\p{N}_$]*) *(?::[^=]+)?=(?!=)/u;
const PASSES_ON = /^(?:from \S+ import |import |export (?:type )?[{*]|module\.exports *=)(.*)/;
const KEYWORD = /^(as|from|type|default|else|try|finally|__\w+__)$/;

interface Line {
  text: string;
  /** The definitions that it is part of, or makes. Locals are left out, since no other file can see them. */
  names: string[];
}

function namedLines(source: string): Line[] {
  const open: { indent: number; names: string[]; isCallable: boolean; isList: boolean }[] = [];
  return source.split(/\r?\n/).map((text) => {
    const code = text.trim().slice(0, MAX_LINE_LENGTH);
    if (code === '' || /^(#|\/\/)/.test(code)) return { text, names: [] };
    const indent = text.length - text.trimStart().length;
    // A closing bracket still belongs to what opened it.
    while ((open.at(-1)?.indent ?? -1) >= indent + (/^[)\]}]/.test(code) ? 1 : 0)) open.pop();
    const isLocal = open.some(({ isCallable }) => isCallable);
    const callable = isLocal ? undefined : (CALLABLE.exec(code) ?? METHOD.exec(code))?.[1];
    const passed = isLocal ? undefined : open.at(-1)?.isList ? code : PASSES_ON.exec(code)?.[1];
    const defined = isLocal ? ATTRIBUTE.exec(code)?.[1] : (callable ?? OTHER.exec(code)?.slice(1).find(Boolean));
    const own = [defined ?? [], passed?.match(NAME) ?? []].flat().filter((name) => !KEYWORD.test(name));
    const names = [...open.flatMap((outer) => outer.names), ...own];
    if (!isLocal && !/^[)\]}]/.test(code))
      open.push({ indent, names: defined ? own : [], isCallable: Boolean(callable), isList: passed !== undefined });
    return { text, names };
  });
}

function stemOf(path: string): string {
  const [name = '', folder = ''] = path
    .replace(/\.[^./]*$/, '')
    .split('/')
    .reverse();
  return /^(__init__|index)$/.test(name) ? folder : name;
}

/** A decorator changes the definition below it. */
function withDecorators(lines: Line[]): Line[] {
  for (let index = lines.length - 2; index >= 0; index--) {
    const line = lines[index];
    if (line?.text.trimStart().startsWith('@')) line.names = lines[index + 1]?.names ?? [];
  }
  return lines;
}

function namesTouched(before: string, after: string): string[] {
  const [old = [], now = []] = [before, after].map((source) => withDecorators(namedLines(source)));
  const changes = diffArrays(old, now, { comparator: (a, b) => a.text === b.text, maxEditLength: MAX_EDITS });
  const touched = changes?.flatMap(({ added, removed, value }) => (added || removed ? value : [])) ?? [...old, ...now];
  // An import that is only added cannot break another file.
  const isNewImport = (line: Line): boolean => PASSES_ON.test(line.text) && !before.includes(line.text);
  return touched.flatMap((line) => (isNewImport(line) ? [] : line.names));
}

const sharedStart = (one: string, other: string): number => {
  const parts = other.split('/');
  return one.split('/').findIndex((part, index) => part !== parts[index]);
};

/** Unchanged source files, the likeliest first. */
export function affectedBy(
  changed: readonly string[],
  before: ProjectFiles,
  after: ProjectFiles,
  isSource: (path: string) => boolean,
): string[] {
  const sources = changed.filter(isSource);
  const isAll = changed.some((path) => MANIFEST.test(path));
  const names = new Set(
    sources.flatMap((path) => {
      const [old, now] = [before.get(path), after.get(path)];
      return old === undefined || now === undefined ? stemOf(path) : namesTouched(textOf(old), textOf(now));
    }),
  );
  if (sources.length === 0 && !isAll) return [];

  const stems = new Set(sources.map(stemOf));
  const isChanged = new Set(changed);
  const ranked = [...after].flatMap(([path, content]) => {
    if (!isSource(path) || isChanged.has(path)) return [];
    const text = textOf(content);
    const words = new Set(text.match(NAME));
    const isMentioned = (name: string): boolean => words.has(name) || (/[-.]/.test(name) && text.includes(name));
    const isItsTest = TEST_AFFIX.test(stemOf(path)) && stems.has(stemOf(path).replace(TEST_AFFIX, ''));
    const hits = [...names].filter(isMentioned).length + Number(isItsTest);
    const nearness = Math.max(0, ...sources.map((source) => sharedStart(source, path)));
    const namesTheModule = [...stems].some((stem) => isMentioned(stem) || stemOf(path).includes(stem));
    return hits > 0 || isAll ? { path, rank: hits + nearness + (namesTheModule ? 3 : 0) + (hits > 0 ? 100 : 0) } : [];
  });
  return ranked.sort((a, b) => b.rank - a.rank).map(({ path }) => path);
}

/** The first of these files, as far as they go in a number of lines. */
export function takeLines(paths: readonly string[], files: ProjectFiles, lines: number): string[] {
  let left = lines;
  return paths.filter((path) => {
    if (left <= 0) return false;
    left -= textOf(files.get(path) ?? '').split('\n').length;
    return true;
  });
}
