// What a write would take away from a file.
import type { Definition, Syntax } from '../../run/syntax.ts';
import { listed } from '../../util/listed.ts';
import { plural } from '../../util/plural.ts';
import { isCode } from '../code-reader.ts';
import type { Write } from './elision.ts';

/** Past this many pairs, only a definition that is otherwise unchanged is known as renamed. */
const MAX_COMPARISONS = 100_000;
/** A head, and then no more than the return of a blank value. */
const DOES_NOTHING =
  /(\)[^(){]*[:{]|=>\s*\{?)\s*(pass|\.{3}|(return\b)?\s*(None|null|undefined|''|""|\[\]|\{\}|0)?);?\s*\}?;?\s*$/;
const MAX_NAMED = 50;
const LEAST_SIMILARITY = 0.6;
/** A file of fewer lines can be rewritten whole. */
const MANY_LINES = 10;

export interface Rewrite {
  path: string;
  before: string;
  after: string;
}

const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

function wordsIn(lines: readonly string[], { name, line, endLine }: Definition): Set<string> {
  const text = lines
    .slice(line - 1, endLine)
    .filter((each) => !/^\s*(#|\/\/)/.test(each))
    .join('\n');
  return new Set(text.replaceAll(name, '').match(/[\p{L}\p{N}_$]+|[-+*/<>=!%&|]+/gu));
}

function similarity(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
  const shared = [...some].filter((word) => others.has(word)).length;
  return shared / (some.size + others.size - shared || 1);
}

/** Those of the first whose name the second has less often. */
function missingFrom(some: readonly Definition[], others: readonly Definition[]): Definition[] {
  const left = new Map<string, Definition[]>();
  for (const other of others) left.set(other.name, [...(left.get(other.name) ?? []), other]);
  const take = (name: string, fits: (other: Definition) => boolean): boolean => {
    const at = left.get(name)?.findIndex(fits) ?? -1;
    return at >= 0 && left.get(name)?.splice(at, 1).length === 1;
  };
  return some
    .filter(({ name, owner }) => !take(name, (other) => other.owner === owner))
    .filter(({ name }) => !take(name, () => true));
}

/** `others` are the project's other recent changes, to which code may have moved. */
export async function analyseWrite(rewrite: Rewrite, others: readonly Rewrite[], syntax: Syntax): Promise<Write> {
  const definitionsIn = async (path: string, text: string): Promise<Definition[]> =>
    (isCode(path) && text && (await syntax.outline(path, text))?.definitions) || [];
  const [had, has] = [
    await definitionsIn(rewrite.path, rewrite.before),
    await definitionsIn(rewrite.path, rewrite.after),
  ];
  let lost = missingFrom(had, has);
  const gained = new Set(missingFrom(has, had));
  for (const other of others)
    if (lost.some(({ name }) => other.after.includes(name.replace(/^[A-Z]+ \//, '/')))) {
      const arrived = missingFrom(
        await definitionsIn(other.path, other.after),
        await definitionsIn(other.path, other.before),
      );
      lost = missingFrom(lost, arrived);
    }

  const [before, after] = [rewrite.before.split('\n'), rewrite.after.split('\n')];
  const bodies = new Map([...gained].map((definition) => [definition, wordsIn(after, definition)]));
  const byBody = new Map([...bodies].map(([definition, words]) => [[...words].join(' '), definition]));
  const mayCompare = lost.length * gained.size <= MAX_COMPARISONS;
  lost = lost.filter((definition) => {
    const words = wordsIn(before, definition);
    const same = byBody.get([...words].join(' '));
    const isLike = (other: Definition): boolean =>
      similarity(words, bodies.get(other) ?? new Set()) >= LEAST_SIMILARITY;
    const heir = same && gained.has(same) ? same : mayCompare ? [...gained].find(isLike) : undefined;
    return !heir || !gained.delete(heir);
  });
  const moved = new Set(
    others.flatMap((other) => {
      const known = new Set(linesOf(other.before));
      return linesOf(other.after).filter((line) => !known.has(line));
    }),
  );
  const now = new Map(has.map((definition) => [`${definition.owner ?? ''}.${definition.name}`, definition]));
  const emptied = had.filter((definition) => {
    const heir = now.get(`${definition.owner ?? ''}.${definition.name}`);
    const isEmpty = (lines: string[], { line, endLine }: Definition): boolean =>
      endLine - line <= 2 && DOES_NOTHING.test(lines.slice(line - 1, endLine).join(' '));
    return heir !== undefined && isEmpty(after, heir) && !isEmpty(before, definition);
  });
  return { ...rewrite, emptied, lost, gained: [...gained], moved };
}

/** Such as “2 definitions (load and save)”. Null if it loses nothing worth a word. */
export function describeLoss({ before, after, lost, emptied, moved }: Write): string | null {
  let end = 0;
  const outermost = [...lost, ...emptied]
    .toSorted((a, b) => a.line - b.line)
    .filter(({ line, endLine }) => line > end && (end = endLine));
  if (outermost.length > 0)
    return `${plural(outermost.length, 'definition')} (${listed(
      outermost.map(({ name }) => name),
      MAX_NAMED,
    )})`;
  const [had, has] = [linesOf(before), linesOf(after)];
  const kept = new Set(has);
  const gone = had.filter((line) => !kept.has(line) && !moved.has(line)).length;
  if (gone > 0 && has.length === 0) return `all of its ${plural(had.length, 'line')}`;
  const isShrunk =
    had.length - has.length >= Math.max(MANY_LINES, had.length / 3) && gone >= Math.max(MANY_LINES, had.length / 3);
  return isShrunk ? `${gone} of its ${had.length} lines` : null;
}
