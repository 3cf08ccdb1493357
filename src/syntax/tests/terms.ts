import type { Term } from '../../run/syntax.ts';
import { stringIn } from '../code.ts';

/** A variable that is used twice doubles a term, so past these it stands only for itself. */
const MAX_SIZE = 500;
const MAX_CONSTANT_SIZE = 20_000;

export function term(kind: Term['kind'], value = '', items: Term[] = []): Term {
  const size = items.reduce((sum, item) => sum + item.size, 1);
  const isConstant =
    kind === 'literal' ||
    ((items.length > 0 || kind === 'list' || kind === 'dict') && items.every((item) => item.isConstant));
  return { kind, value, items, size, isConstant };
}

export const local = (name: string): Term => term('local', name);
export const text = (value: string): Term => term('literal', `"${value}`);
export const UNKNOWN = local('');

export const isSmall = ({ size, isConstant }: Term): boolean => size <= (isConstant ? MAX_CONSTANT_SIZE : MAX_SIZE);

/** The same value, in a variable that other code may have changed. */
export const changeable = (value: Term): Term => (value.isConstant ? { ...value, isConstant: false } : value);

/** Such as `pytest.mark.skip`, whether it was imported whole or by name. */
export function nameOf(value: Term | undefined): string {
  if (!value) return '';
  if (value.kind === 'member') return `${nameOf(value.items[0])}.${value.value}`;
  if (value.kind === 'call') return `${nameOf(value.items[0])}()`;
  const name = value.kind === 'import' ? `${value.from ?? ''}.${value.value}` : value.value;
  return name.replace(/^node:/, '');
}

/** An element or a value of a list or a dict that is written out. */
export function entryOf({ kind, items }: Term, key: string): Term | undefined {
  if (kind === 'list') return /^\d+$/.test(key) ? items[Number(key)] : undefined;
  return kind === 'dict' ? keywordIn(items, key) : undefined;
}

export function keywordIn(items: readonly Term[], key: string): Term | undefined {
  return items.find(({ kind, items: [name] }) => kind === 'pair' && name && stringIn(name) === key)?.items[1];
}

export function partsOf(root: Term): Term[] {
  const found = new Set([root]);
  for (const each of found) for (const item of each.items) found.add(item);
  return [...found];
}

/** Whether a condition tells operating systems apart, and not our own runtime from them. */
export function namesAPlatform(conditions: readonly Term[]): boolean {
  const parts = conditions.flatMap(partsOf);
  const strings = parts.flatMap((part) => stringIn(part) ?? []);
  return (
    parts.some((part) =>
      /^(sys\.platform|os\.(name|platform|type)|platform\.system|process\.platform)$/.test(nameOf(part)),
    ) &&
    strings.some((each) => /^(win(32|dows(_nt)?)?|cygwin|nt|darwin|linux|posix|aix|sunos|\w+bsd)$/i.test(each)) &&
    !strings.some((each) => /^(emscripten|wasi)$/i.test(each))
  );
}
