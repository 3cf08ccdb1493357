// The properties of a CommonJS file's exports, when its text alone settles them.
import type { Node } from 'estree';
import type { FreeName, SourceFile } from './source-file.ts';

export function keyOf(property: Node): string | null {
  if (property.type !== 'Property' || property.computed) return null;
  const { key } = property;
  if (key.type === 'Identifier') return key.name;
  return key.type === 'Literal' ? String(key.value) : null;
}

function memberName(node: Node | undefined, object: Node): string | null {
  const isPlain = node?.type === 'MemberExpression' && node.object === object && !node.computed;
  return isPlain && node.property.type === 'Identifier' ? node.property.name : null;
}

/** What one mention of `module` or `exports` adds. Null stands for what cannot be known. */
function namesAddedBy({ name, node, ancestors }: FreeName): (string | null)[] {
  const [parent, grandparent, above] = ancestors.toReversed();
  if (name === 'exports') return [memberName(parent, node)];
  if (parent?.type === 'BinaryExpression') return [];
  if (!parent || memberName(parent, node) !== 'exports') return [null];
  if (grandparent?.type !== 'AssignmentExpression') return [memberName(grandparent, parent)];
  const { left, right } = grandparent;
  const isLiteral = left === parent && right.type === 'ObjectExpression' && above?.type === 'ExpressionStatement';
  return isLiteral ? right.properties.map(keyOf) : [null];
}

export function surelyLacks({ freeNames, source }: SourceFile, property: string): boolean {
  const names = freeNames.filter(({ name }) => name === 'module' || name === 'exports').flatMap(namesAddedBy);
  if (names.some((name) => name === null || name === '__proto__' || name === property)) return false;
  // A method, or the file itself, may add it through `this`.
  return !(property in Object.prototype) && !source.includes(`this.${property}`);
}
