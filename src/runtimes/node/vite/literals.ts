// Reads values that are written out, without running anything.
import { parseExpressionAt, type Expression, type SpreadElement } from 'acorn';

/** Throws if it is not a plain value. */
export function valueOf(node: Expression | SpreadElement | null): unknown {
  if (node?.type === 'Literal') return node.value;
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked;
  if (node?.type === 'ArrayExpression') return node.elements.map(valueOf);
  if (node?.type !== 'ObjectExpression') throw new SyntaxError('Only plain values can be given here.');
  return Object.fromEntries(
    node.properties.map((entry) => {
      if (entry.type !== 'Property') throw new SyntaxError('Only plain values can be given here.');
      return [entry.key.type === 'Identifier' ? entry.key.name : valueOf(entry.key), valueOf(entry.value)];
    }),
  );
}

/** JSON with comments, as in tsconfig.json. Null if it is none. */
export function looseJson(text: string): unknown {
  try {
    return valueOf(parseExpressionAt(text, 0, { ecmaVersion: 'latest' }));
  } catch {
    return null;
  }
}
