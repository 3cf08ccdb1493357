import type { Step, Term } from '../../../run/syntax.ts';
import { plain } from './compare.ts';

const MAX_SHOWN = 200;

/** For when two assertions are written alike, and differ in what their variables hold. */
function spelledOut({ kind, value, items }: Term): string {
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
