// One small syntax tree for Python and JavaScript, so that what reads tests and stubs is written once.
import type { Node } from 'web-tree-sitter';

/** What each kind has as its `value`, and as its `items`. */
export type CodeKind =
  | 'literal' // A string has a `"` before it.
  | 'name'
  | 'member' // The member's name; the object.
  | 'index' // The object and the key.
  | 'call' // The callee and the arguments.
  | 'operator'
  | 'template' // The parts of a string.
  | 'list'
  | 'dict'
  | 'pair' // A key and a value, also as a keyword argument or a default.
  | 'spread'
  | 'function' // The name; a list of parameters, a block and the decorators.
  | 'class' // The name; a list of bases, a block and the decorators.
  | 'block'
  | 'assign' // `declare`, `set` or `update`; the target and the value.
  | 'assert'
  | 'if' // The condition and two blocks.
  | 'loop' // The target, what it goes through, and a block.
  | 'try' // A block, each `catch`, and the blocks that follow.
  | 'catch' // The types, a block and a target.
  | 'with' // A list of pairs of a target and a value, and a block.
  | 'return'
  | 'throw'
  | 'import' // The module; pairs of a local name and what it is bound to, which is `*` for the module itself.
  | 'other';

export interface Code {
  kind: CodeKind;
  value: string;
  items: Code[];
  line: number;
  endLine: number;
  start: number;
  end: number;
}

export interface ParsedFile {
  path: string;
  text: string;
  root: Code;
  comments: Code[];
}

export const NOTHING: Code = { kind: 'other', value: 'nothing', items: [], line: 0, endLine: 0, start: 0, end: 0 };

export function codeAt(node: Node, kind: CodeKind, value = '', items: Code[] = []): Code {
  const { startPosition, endPosition, startIndex: start, endIndex: end } = node;
  return { kind, value, items, line: startPosition.row + 1, endLine: endPosition.row + 1, start, end };
}

export const childrenOf = (node: Node | null): Node[] =>
  node?.namedChildren.filter(({ type }) => type !== 'comment') ?? [];

export const itemOf = ({ items }: Code, index: number): Code => items[index] ?? NOTHING;

/** The text of a string literal, or null. */
export const stringIn = ({ kind, value }: { kind: string; value: string }): string | null =>
  kind === 'literal' && value.startsWith('"') ? value.slice(1) : null;

/** Such as `pytest.mark.skip`, for a name, a member or a call of one. */
export function dottedName(code: Code): string {
  if (code.kind === 'name') return code.value;
  if (code.kind === 'call') return dottedName(itemOf(code, 0));
  return code.kind === 'member' ? `${dottedName(itemOf(code, 0))}.${code.value}` : '';
}

/** The code and all that lies within it. */
export function within(root: Code): Code[] {
  const found = [root];
  for (const code of found) for (const item of code.items) found.push(item);
  return found;
}

export function numberAt(node: Node): Code {
  const number = Number(node.text.replaceAll('_', ''));
  return codeAt(node, 'literal', Number.isNaN(number) || Math.abs(number) > 2 ** 53 ? node.text : String(number));
}

/** Neither the quotes nor how they are escaped matter. */
export const stringAt = (node: Node, text: string): Code =>
  codeAt(node, 'literal', `"${text.replaceAll(/\\(['"`])/g, '$1')}`);
