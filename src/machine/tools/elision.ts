// Catches a write that swaps real code for a comment such as "rest of the code remains the same", in any language.
// What counts is that code is lost just where a new comment stands.
import type { Definition } from '../../run/syntax.ts';
import { isProse } from '../layout.ts';

const MAX_COMMENT_LENGTH = 300;
/** With no other sign, a comment must stand where at least this many lines were. */
const MANY_LINES = 3;

const SLASHES = String.raw`\/\/.*|\{?\/\*.*`;
const MARKUP = String.raw`<!--.*|\{#.*|<%#.*`;
const HASH = String.raw`(?:\.{3}\s*|pass\s*)?#.*|"{3}.*"{3}|'{3}.*'{3}|\.{3}`;
const COMMENTS: [paths: RegExp, comment: string][] = [
  [/\.py$/i, HASH],
  [/\.([cm]?[jt]sx?|s?css|less|json[c5]?|html?|ejs|jinja2?|j2|vue|svelte|xml|svg)$/i, `${SLASHES}|${MARKUP}`],
  [/^/, String.raw`${SLASHES}|${MARKUP}|${HASH}|--\s.*`],
];
const PROSE_COMMENT = String.raw`<!--.*|[*_]*[[(（][^\])）]*(?:\.{3}|…)[^\])）]*[\])）][*_]*`;
const DOCUMENTATION = /^("{3}|'{3}|\/\*\*)/;
/** It holds a place, and does nothing. */
const FILLER = /^(pass|\.{3}|[\s\])}({[;,]*|<\/\w+>)$/;
const ELLIPSIS = /\.{3}|…|。{3}/;
/** One more sign, where the position leaves a doubt. No comment is refused for its words alone. */
const POINTS_BACK = /\b(existing|unchanged|remain(s|ing)?|rest of|same as|as before|previous|omitted|other)\b/i;

interface Line {
  text: string;
  /** From 1. */
  number: number;
  indent: number;
  isComment: boolean;
}

export interface Write {
  path: string;
  before: string;
  after: string;
  /** The definitions that would be nowhere afterwards, and how many there are in their place. */
  lost: readonly Definition[];
  gained: readonly Definition[];
  /** Those that would keep their name, and do nothing. */
  emptied: readonly Definition[];
  /** The trimmed lines that have gone to other files. */
  moved: ReadonlySet<string>;
}

function linesOf(text: string, path: string): Line[] {
  const pattern = isProse(path) ? PROSE_COMMENT : (COMMENTS.find(([paths]) => paths.test(path))?.[1] ?? '');
  const comment = new RegExp(`^(?:${pattern})$`);
  return text.split('\n').flatMap((whole, index) => {
    const indent = whole.length - whole.trimStart().length;
    // A body that is only a comment may share a line with its brackets.
    const inline =
      whole.length < MAX_COMMENT_LENGTH && /\/\*|<!--|^\s*def .*#/.test(whole)
        ? /^(.*\S.*[{>]|\s*def .*:)\s*(\/\*.*\*\/|<!--.*-->|(?:\.{3}|pass)\s*#.*)\s*([}<].*)?$/.exec(whole.trimEnd())
        : null;
    return (inline?.slice(1).filter(Boolean) ?? [whole]).map((part, at) => {
      const text = part.trim();
      const isComment = text.length <= MAX_COMMENT_LENGTH && comment.test(text);
      return { text, number: index + 1, indent: indent + (at === 1 ? 1 : 0), isComment };
    });
  });
}

const isCode = ({ text, isComment }: Line): boolean => !isComment && !FILLER.test(text);

function placesOf(lines: readonly Line[]): Map<string, number> {
  const places = new Map<string, number>();
  for (const [index, line] of lines.entries()) places.set(line.text, places.has(line.text) ? -1 : index);
  return places;
}

/** What stood, and what now stands, between two lines that both texts have once. */
function gapsBetween(before: Line[], after: Line[]): { old: Line[]; from: number; to: number }[] {
  const [was, is] = [placesOf(before), placesOf(after)];
  const isAnchor = (line: Line): boolean =>
    isCode(line) && (was.get(line.text) ?? -1) >= 0 && (is.get(line.text) ?? -1) >= 0;
  const following = (lines: Line[], start: number): number => {
    let end = start;
    while (lines[end] && !isAnchor(lines[end] as Line)) end++;
    return end;
  };
  const starts = after.flatMap((line, index) =>
    isAnchor(line) ? [[(was.get(line.text) ?? 0) + 1, index + 1] as const] : [],
  );
  return [[0, 0] as const, ...starts].map(([start, from]) => ({
    old: before.slice(start, following(before, start)),
    from,
    to: following(after, from),
  }));
}

const wordsOf = (text: string): string[] => text.match(/[\w$]+/g) ?? [];

/** The comment that stands in for code which this write would lose, or null. */
export function findElision({ path, lost, gained, moved, ...texts }: Write): string | null {
  const [before, after] = [linesOf(texts.before, path), linesOf(texts.after, path)];
  const [had, has] = [before, after].map((lines) => new Set(lines.map(({ text }) => text))) as [
    Set<string>,
    Set<string>,
  ];
  const isCommentedOut = ({ text }: Line): boolean =>
    had.has(text.replace(/^(#|\/\/|\/\*|<!--)\s*|\s*(\*\/|-->)$/g, '') || '\0');
  const isNewComment = (line: Line): boolean => line.isComment && !had.has(line.text) && !isCommentedOut(line);
  if (!after.some(isNewComment)) return null;
  const lostAt = new Map(lost.map((definition) => [definition.line, definition]));
  const gainedAt = new Set(gained.map(({ line }) => line));
  const lostNames = new Set(lost.map(({ name }) => name));
  const used = new Set(after.filter(isCode).flatMap(({ text }) => text.match(/[\w$]+(?=\()/g) ?? []));

  for (const { old, from, to } of gapsBetween(before, after)) {
    const here = after.slice(from, to);
    const gone = old.filter((line) => isCode(line) && !has.has(line.text) && !moved.has(line.text));
    const definitions = old.filter(({ number }) => lostAt.has(number));
    const newDefinitions = here.filter(({ number }) => gainedAt.has(number)).length;
    const firstNew = here.findIndex(({ number }) => gainedAt.has(number));
    // New definitions that follow are no replacement for lines that were in another.
    const replacement = here
      .slice(0, firstNew < 0 ? undefined : firstNew)
      .filter((line) => isCode(line) && !had.has(line.text)).length;
    const isStillCalled = definitions.some(({ number }) => used.has(lostAt.get(number)?.name ?? ''));
    const comments = here.filter(isNewComment).length;
    const deepest = definitions.reduce((most, { indent }) => Math.max(most, indent), -1);

    for (const [offset, line] of here.entries()) {
      const [previous, next] = [after[from + offset - 1], after[from + offset + 1]];
      if (!isNewComment(line)) continue;
      // Above a line that is kept, it may be about that line, and is if it does not stand at the level of what is lost.
      const headsKept =
        next !== undefined &&
        !next.isComment &&
        had.has(next.text) &&
        (definitions.length === 0 || definitions.some(({ indent }) => indent === line.indent));
      const isAlone = !next || FILLER.test(next.text) || next.indent < line.indent || headsKept;
      const isWholeBody =
        isAlone && /[{:>]$/.test(previous?.text ?? '') && (previous?.indent ?? 0) < line.indent && replacement === 0;
      const isSuspect =
        ELLIPSIS.test(line.text) ||
        POINTS_BACK.test(line.text) ||
        wordsOf(line.text).some((word) => lostNames.has(word));
      if (DOCUMENTATION.test(line.text) && !isWholeBody && !(isSuspect && isAlone && line.indent === 0)) continue;
      // One that heads new code may be about that code, and surely is if other such comments do the same.
      const headsLess =
        gainedAt.has(next?.number ?? 0) &&
        comments === 1 &&
        definitions.length > newDefinitions &&
        gone.length > definitions.length;
      const standsForDefinitions = line.indent <= deepest && (isAlone || isSuspect || isStillCalled || headsLess);
      const standsForLines =
        gone.length > replacement &&
        definitions.length === 0 &&
        ((isSuspect && (isAlone || gone.length >= 2 * replacement + MANY_LINES)) ||
          (isWholeBody && (!next || !isCode(next) || next.indent < line.indent)) ||
          (isAlone && gone.length >= 2 * replacement + MANY_LINES));
      const standsForOthers =
        lost.length > 0 && isAlone && ELLIPSIS.test(line.text) && !/^[^.…]*\p{L}(\.{3}|…)$/u.test(line.text);
      if (standsForDefinitions || standsForLines || standsForOthers) return line.text;
    }
  }
  return null;
}
