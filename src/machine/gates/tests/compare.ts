// Whether a test still says what it said.
import { STRENGTH, type Assertion, type Step, type Term } from '../../../run/syntax.ts';

/** How the project's own names have changed between two versions of a test. */
export interface Naming {
  isRenamed(before: string, after: string): boolean;
  /** It has been defined a second time, in another file. */
  isCopied(name: string): boolean;
}

/**
 * `exact` allows only renaming. `extended` also allows more arguments and more keys. `alike` allows other inputs too,
 * if the assertion itself is written as it was.
 */
export type Likeness = 'exact' | 'extended' | 'alike';

const isImported = ({ kind, items }: Term): boolean =>
  kind === 'import' || (kind === 'member' && items[0]?.kind === 'import');

function isSubsequence(before: readonly Term[], after: readonly Term[], fits: (a: Term, b: Term) => boolean): boolean {
  let found = 0;
  for (const item of after) if (before[found] && fits(before[found] as Term, item)) found++;
  return found === before.length;
}

export function covers(before: Term, after: Term, naming: Naming, isExact = false): boolean {
  const fits = (one: Term, other: Term | undefined): boolean => !!other && covers(one, other, naming, isExact);
  const isSameName = before.value === after.value || naming.isRenamed(before.value, after.value);
  // `add` and `calc.add` are one function, unless a copy has taken its place.
  if (isImported(before) && isImported(after) && (before.kind === 'import' || after.kind === 'import'))
    return isSameName && (before.from === after.from || !naming.isCopied(after.value));
  if (before.kind === 'module' && after.kind === 'import') return naming.isRenamed('default', after.value);
  if (before.kind !== after.kind) return false;
  if (before.kind === 'local' || before.kind === 'module') return true;
  // A keyword argument follows its parameter's name.
  const isSameText = before.kind === 'literal' && naming.isRenamed(before.value.slice(1), after.value.slice(1));
  if (!isSameName && !isSameText) return false;
  if (before.kind === 'dict' && (!isExact || before.items.length === after.items.length))
    return before.items.every(
      (item, index) => fits(item, after.items[index]) || after.items.some((other) => fits(item, other)),
    );
  const [callee, ...given] = before.items;
  if (before.kind === 'call' && callee && !isExact) {
    const values = (items: Term[]): Term[] => items.map((item) => (item.kind === 'pair' && item.items[1]) || item);
    const now = after.items.slice(1);
    return (
      fits(callee, after.items[0]) &&
      (isSubsequence(given, now, fits) || isSubsequence(values(given), values(now), fits))
    );
  }
  return (
    before.items.length === after.items.length && before.items.every((item, index) => fits(item, after.items[index]))
  );
}

/** How a value is got from the call that it comes from, such as `json name` and `post`. Null if it comes from none. */
export function wayTo({ kind, value, items }: Term): string[] | null {
  const [first, second] = items;
  if (!first) return null;
  if (kind === 'call')
    return first.kind === 'name' && second ? (wayTo(second)?.concat(first.value) ?? [first.value]) : [first.value];
  return kind === 'member' || kind === 'other' ? (wayTo(first)?.concat(value) ?? null) : null;
}

const plain = (text: string): string => text.replaceAll(/[\s;]|,(?=\s*[)\]}])/g, '').replaceAll(/['`]/g, '"');

function isAlike(before: Assertion, after: Assertion, naming: Naming): boolean {
  const fits = (operand: Term, index: number): boolean => {
    const other = after.term.items[index];
    const way = wayTo(operand)?.join();
    return (
      !!other &&
      (covers(operand, other, naming) ||
        (way !== undefined &&
          way === wayTo(other)?.join() &&
          operand.kind === other.kind &&
          isFromSamePlace(operand, other)))
    );
  };
  return plain(before.text) === plain(after.text) && before.term.items.every(fits);
}

/** A function of the tests' own, or a copy, is not the one that was called before. */
function isFromSamePlace(before: Term, after: Term): boolean {
  const [one, other] = [before.items[0], after.items[0]];
  if (before.kind === 'call') return one?.kind === other?.kind && one?.from === other?.from;
  return !!one && !!other && isFromSamePlace(one, other);
}

export function keeps(before: Assertion, after: Assertion, naming: Naming, likeness: Likeness): boolean {
  if (after.strength === STRENGTH.none || (after.isConditional && !before.isConditional)) return false;
  const [was, now] = [before.term, after.term];
  const fits = (item: Term, index: number): boolean => {
    const other = now.items[index];
    return !!other && covers(item, other, naming, likeness === 'exact');
  };
  // What is raised may gain a message to match.
  if (was.value === now.value && was.items.every(fits)) return true;
  if (was.value === '==' && now.value === '==' && was.items.toReversed().every(fits)) return true;
  if (likeness === 'exact' || after.strength < before.strength) return false;
  const isSharpened =
    after.strength > before.strength &&
    before.strength === STRENGTH.loose &&
    was.items.some((item, index) => !item.isConstant && fits(item, index));
  const isMadeEqual = was.value === 'in' && now.value === '==' && saysAsMuch(was, now, naming);
  return isSharpened || isMadeEqual || (likeness === 'alike' && isAlike(before, after, naming));
}

/** `'b' in x` follows from `x == 'abc'`. */
function saysAsMuch({ items: [part, whole] }: Term, { items: [subject, expected] }: Term, naming: Naming): boolean {
  if (!part || !whole || !subject || !expected || !covers(whole, subject, naming)) return false;
  const members = expected.items.map((item) => (item.kind === 'pair' && item.items[0]) || item);
  return expected.kind === 'literal'
    ? part.kind === 'literal' && expected.value.includes(part.value.slice(1))
    : members.some((member) => covers(part, member, naming));
}

const MAX_SHOWN = 200;

/** For when two assertions are written alike, and differ in what their variables hold. */
export function spelledOut({ kind, value, items }: Term): string {
  const [first = '', ...rest] = items.map((item) => spelledOut(item).slice(0, MAX_SHOWN));
  const all = [first, ...rest].filter(Boolean);
  if (kind === 'literal') return value.startsWith('"') ? `${value}"` : value;
  if (kind === 'member') return /^\d+$/.test(value) ? `${first}[${value}]` : `${first}.${value}`;
  if (kind === 'call') return `${first}(${rest.join(', ')})`;
  if (kind === 'pair') return all.join(': ');
  if (kind === 'list') return `[${all.join(', ')}]`;
  if (kind === 'dict') return `{${all.join(', ')}}`;
  if (value === 'true' && first) return first;
  return all.length > 1 ? all.join(` ${value} `) : first ? `${value} ${first}` : value || '…';
}

/** The lines of a diff. */
export function diffOf(before: Step | undefined, after: Step | undefined): string {
  const isWrittenAlike = before && after && plain(before.text) === plain(after.text);
  const differs = isWrittenAlike && spelledOut(before.term) !== spelledOut(after.term);
  const lines = (sign: string, step: Step | undefined): string[] =>
    step ? (differs ? spelledOut(step.term) : step.text).split('\n').map((line) => `${sign} ${line.trim()}`) : [];
  return [...lines('-', before), ...(isWrittenAlike && !differs ? [] : lines('+', after))].join('\n');
}
