import type { Node } from 'web-tree-sitter';
import { childrenOf } from '../code.ts';

/** A place that can take a mutant. */
export interface Site {
  /** What is replaced. */
  target: Node;
  replacement: string;
  /** The code that runs exactly when the replacement would. */
  probed: Node;
}

export interface Dialect {
  /** Nothing in it is worth a mutant: types, logging and the like. */
  isArid(node: Node): boolean;
  /** It prints, which is a command's behaviour and a library's logging. */
  isOutput(node: Node): boolean;
  sitesAt(node: Node): Site[];
  /** The texts that go before and after probed code. */
  probe(node: Node, id: number): [string, string];
  /** What the probes need, for the end of the file. */
  support: string;
}

export const replacing = (target: Node | null | undefined, replacement?: string, probed = target): Site[] =>
  target && probed && replacement !== undefined && target.text !== replacement ? [{ target, replacement, probed }] : [];

export const fieldOf = (node: Node | null, name: string): Node | null => node?.childForFieldName(name) ?? null;

export const isField = (node: Node, name: string): boolean => fieldOf(node.parent, name)?.id === node.id;

/** A longer one may be a key or an id, which a log must not hint at. */
export const nextNumber = ({ text }: Node): string | undefined =>
  /^(0|[1-9]\d{0,3})$/.test(text) ? String(Number(text) + 1) : undefined;

/** Without the brackets that belong to its statement. */
export function conditionOf(node: Node): Node | null {
  const given = fieldOf(node, 'condition');
  if (given?.type === 'empty_statement') return null;
  return given?.type === 'parenthesized_expression' ? (childrenOf(given)[0] ?? null) : given;
}
