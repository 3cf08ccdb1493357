// The files and packages that a program names, found without running it.
import type { Node, Program } from 'estree';
import { walk } from 'zimmerframe';
import type { Loading } from './package-maps.ts';

/** A `require()` or `import()` of a fixed text. */
export interface CalledRequest {
  specifier: string;
  loading: Loading;
  callee: Node;
  argument: Node;
  ancestors: Node[];
}

function fixedText(node: Node): string | null {
  if (node.type === 'Literal' && typeof node.value === 'string') return node.value;
  return node.type === 'TemplateLiteral' && node.expressions.length === 0
    ? (node.quasis[0]?.value.cooked ?? null)
    : null;
}

export function calledRequests(tree: Program): CalledRequest[] {
  const requests: CalledRequest[] = [];
  const note = (loading: Loading, callee: Node, argument: Node | undefined, ancestors: Node[]): void => {
    const specifier = argument ? fixedText(argument) : null;
    if (argument && specifier) requests.push({ specifier, loading, callee, argument, ancestors: [...ancestors] });
  };
  walk<Node, null>(tree, null, {
    ImportExpression(node, { path, next }) {
      note('import', node, node.source, path);
      next();
    },
    CallExpression({ callee, arguments: [first] }, { path, next }) {
      if (callee.type === 'Identifier' && callee.name === 'require') note('require', callee, first, path);
      next();
    },
  });
  return requests;
}
