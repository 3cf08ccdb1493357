// Whether the code around a node is ready for it to throw.
import type { CatchClause, Node } from 'estree';
import { rangeOf } from '../../modules/parse.ts';

const ASSERTIONS = ['throws', 'rejects'];

function isInCallTo(names: readonly string[], ancestors: readonly Node[]): boolean {
  return ancestors.some((node) => {
    if (node.type !== 'CallExpression') return false;
    const named = node.callee.type === 'MemberExpression' ? node.callee.property : node.callee;
    return named.type === 'Identifier' && names.includes(named.name);
  });
}

function handlersAround(ancestors: readonly Node[]): CatchClause[] {
  return ancestors.flatMap((node, index) =>
    node.type === 'TryStatement' && node.handler && ancestors[index + 1] === node.block ? [node.handler] : [],
  );
}

/** An optional module is loaded in `try`, before `.catch`, or after a look at the disk. */
export function expectsMissingModule(ancestors: readonly Node[], source: string): boolean {
  const isGuarded = ancestors.some(
    (node) => 'test' in node && node.test && source.slice(...rangeOf(node.test)).includes('existsSync'),
  );
  return isGuarded || handlersAround(ancestors).length > 0 || isInCallTo([...ASSERTIONS, 'catch'], ancestors);
}

/** An ordinary `catch` does not count: it is where a misspelt name would go unnoticed. */
export function expectsMissingName(ancestors: readonly Node[], source: string): boolean {
  const isMeant = (handler: CatchClause): boolean =>
    handler.body.body.length === 0 || source.slice(...rangeOf(handler)).includes('ReferenceError');
  return handlersAround(ancestors).some(isMeant) || isInCallTo(ASSERTIONS, ancestors);
}
