// Makes a script fit for a frame that has no address, and that cannot be stopped from outside. Lines keep their numbers.
import { parse } from 'acorn';
import type { Node } from 'estree';
import MagicString from 'magic-string';
import { walk } from 'zimmerframe';

/** Gives the preview's own `location` in place of the frame's, and any other value as it is. */
export const AS_LOCATION = '__tabwrightLocation';
/** Throws once a task has run too long. */
export const IN_LOOP = '__tabwrightLoop';

const READS =
  /^(VariableDeclarator|ReturnStatement|TemplateLiteral|(Binary|Logical|Conditional|ArrowFunction)Expression)$/;

const rangeOf = (node: Node): [number, number] => [
  Reflect.get(node, 'start') as number,
  Reflect.get(node, 'end') as number,
];

function treeOf(source: string): Node | null {
  for (const sourceType of ['script', 'module'] as const)
    try {
      return parse(source, { ecmaVersion: 'latest', sourceType, allowReturnOutsideFunction: true }) as Node;
    } catch {
      // The browser reports a syntax error better.
    }
  return null;
}

/** Wrapping it in a call changes nothing else: it is not called, assigned, or in an optional chain or a `new`. */
function isOnlyRead(node: Node, ancestors: Node[]): boolean {
  const parent = ancestors.at(-1);
  const around = ancestors.findLast(({ type }) => type !== 'MemberExpression' && type !== 'CallExpression');
  const isCallee = around?.type === 'NewExpression' && rangeOf(around.callee)[0] === rangeOf(node)[0];
  const isPastOptional = (each: Node): boolean =>
    (each.type === 'MemberExpression' && (each.optional || isPastOptional(each.object))) ||
    (each.type === 'CallExpression' && (each.optional || isPastOptional(each.callee)));
  if (!parent || isCallee || isPastOptional(node)) return false;
  if (parent.type === 'MemberExpression') return parent.object === node;
  if (parent.type === 'CallExpression' || parent.type === 'NewExpression') return parent.callee !== node;
  if (parent.type === 'AssignmentExpression') return parent.right === node;
  if (parent.type === 'VariableDeclarator') return parent.init === node;
  return parent.type === 'ArrowFunctionExpression' ? parent.body === node : READS.test(parent.type);
}

export function prepareScript(source: string, { guardsLoops }: { guardsLoops: boolean }): string {
  const tree = (guardsLoops ? /location|for|while/ : /location/).test(source) && treeOf(source);
  if (!tree) return source;
  const code = new MagicString(source);
  const wrap = (node: Node, before: string, after: string): void => {
    const [start, end] = rangeOf(node);
    code.appendRight(start, before).prependLeft(end, after);
  };
  walk<Node, null>(tree, null, {
    _(node, { path, next }) {
      const name = node.type === 'MemberExpression' && !node.computed ? node.property : node;
      if (name.type === 'Identifier' && name.name === 'location' && isOnlyRead(node, path))
        wrap(node, `${AS_LOCATION}(`, ')');
      if (guardsLoops && /^(For|While|DoWhile)/.test(node.type))
        wrap(Reflect.get(node, 'body') as Node, `{${IN_LOOP}();`, '}');
      next();
    },
  });
  return code.toString();
}
