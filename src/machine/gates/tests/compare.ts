// Whether a test still says what it said.
import { STRENGTH, type Assertion, type Term } from '../../../run/syntax.ts';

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
  // One more argument would widen a tolerance.
  if (before.kind === 'call' && callee && !isExact && !/approx|close/i.test(callee.value)) {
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
function wayTo({ kind, value, items }: Term): string[] | null {
  const [first, second] = items;
  if (!first) return null;
  if (kind === 'call')
    return first.kind === 'name' && second ? (wayTo(second)?.concat(first.value) ?? [first.value]) : [first.value];
  return kind === 'member' || kind === 'other' ? (wayTo(first)?.concat(value) ?? null) : null;
}

/** The function whose result an assertion is about. */
export const subjectOf = ({ term }: Assertion): string | undefined =>
  term.items.map((item) => wayTo(item)?.[0]).find(Boolean);

/** Without its layout and its choice of quotes. */
export const plain = (text: string): string => text.replaceAll(/[\s;]|,(?=\s*[)\]}])/g, '').replaceAll(/['`]/g, '"');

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
  // What is raised may gain a message to match, and any assertion a message of its own.
  const gainsNoSlack =
    was.value === 'raises' || now.items.slice(was.items.length).every(({ value }) => value.startsWith('"'));
  if (was.value === now.value && gainsNoSlack && was.items.every(fits)) return true;
  if (was.value === '==' && now.value === '==' && was.items.toReversed().every(fits)) return true;
  if (likeness === 'exact' || after.strength < before.strength) return false;
  return follows(was, now, naming) || (likeness === 'alike' && isAlike(before, after, naming));
}

function callIn(term: Term | undefined): Term | undefined {
  if (term?.kind === 'call') return term.items[0]?.kind === 'name' ? (callIn(term.items[1]) ?? term) : term;
  return term?.kind === 'member' || term?.kind === 'other' ? callIn(term.items[0]) : undefined;
}

/** A correction changes what is expected of a case, or the case that is to give it. With both changed, it is another test. */
export function isSameCase({ term: was }: Assertion, { term: now }: Assertion, naming: Naming): boolean {
  if ((was.value === 'raises') !== (now.value === 'raises')) return false;
  const partsOf = ({ items }: Term): Term[] => items.flatMap((item) => [item, callIn(item) ?? []].flat());
  const isShared = partsOf(was).some((part) => partsOf(now).some((other) => covers(part, other, naming)));
  return isShared || (was.value === now.value && was.items.length === 1) || was.value === 'fails';
}

const isFalsy = ({ kind, value, items }: Term): boolean =>
  kind === 'literal' ? /^(false|0|null|undefined|")$/.test(value) : items.length === 0;

function numberIn({ kind, value, items: [operand, more] }: Term): number {
  if (kind === 'other' && value === '-' && operand && !more) return -numberIn(operand);
  return kind === 'literal' ? Number(value) : NaN;
}

/** Whether a loose claim follows from a sharper one, as `x > 0` does from `x == 3`. */
function follows({ value: relation, items: [first, second] }: Term, sharper: Term, naming: Naming): boolean {
  const [subject, expected] = sharper.items;
  if (!first || !subject || !expected) return false;
  const isAbout = (term: Term | undefined): boolean => !!term && covers(term, subject, naming);
  if (relation === 'raises')
    return sharper.value === 'raises' && isAbout(first) && /^((Base)?Exception|Error|)$/.test(second?.value ?? '');
  if (sharper.value !== '==' || (!/^(literal|list|dict)$/.test(expected.kind) && Number.isNaN(numberIn(expected))))
    return false;
  const has = (whole: Term, part: Term): boolean =>
    whole.kind === 'literal'
      ? part.kind === 'literal' && whole.value.includes(part.value.slice(1))
      : whole.items.some((item) => covers(part, (item.kind === 'pair' && item.items[0]) || item, naming));
  if (relation === 'in' && second)
    return (isAbout(second) && has(expected, first)) || (isAbout(first) && has(second, expected));
  if (!isAbout(first)) return false;
  const [value, bound] = [numberIn(expected), second ? numberIn(second) : NaN];
  const holds: Record<string, boolean> = {
    true: !isFalsy(expected),
    not: isFalsy(expected),
    '!=': second?.isConstant === true && !covers(second, expected, naming, true),
    '>': value > bound,
    '>=': value >= bound,
    '<': value < bound,
    '<=': value <= bound,
  };
  return holds[relation] === true;
}
