import type { Node } from 'web-tree-sitter';
import { PROBE_EVENT } from '../../run/mutants.ts';
import { childrenOf } from '../code.ts';
import { fieldOf, isField, nextNumber, replacing, type Dialect, type Site } from './site.ts';

const SWAPS = new Map(
  Object.entries({
    '==': '!=',
    '!=': '==',
    '<': '<=',
    '<=': '<',
    '>': '>=',
    '>=': '>',
    in: 'not in',
    'not in': 'in',
    is: 'is not',
    'is not': 'is',
    and: 'or',
    or: 'and',
    '+': '-',
    '-': '+',
    '*': '/',
    '/': '*',
    '//': '*',
    '%': '//',
  }),
);
const ARID =
  /^(decorator|type|case_pattern|parameters|lambda_parameters|string_start|interpolation|assert_statement|type_alias_statement)$/;
const ARID_CALL =
  /^([\w.]*\.)?_*(log|logger|logging|warnings|traceback)\b|^(time\.|asyncio\.)?sleep$|getLogger|^(typing\.)?(TypeVar|NewType)$/i;
const ARID_CONDITION = /^(not )?(__name__|(typing\.)?TYPE_CHECKING|sys\.(version_info|platform))\b/;

const withoutAwait = (node: Node | undefined): Node | undefined =>
  node?.type === 'await' ? childrenOf(node)[0] : node;

function calleeOf(node: Node): string {
  const call = withoutAwait(node.type === 'expression_statement' ? childrenOf(node)[0] : node);
  return call?.type === 'call' ? (fieldOf(call, 'function')?.text ?? '') : '';
}

function isArid(node: Node): boolean {
  if (node.type === 'function_definition') return fieldOf(node, 'name')?.text === '__repr__';
  if (node.type === 'assignment') return /^__\w+__$/.test(fieldOf(node, 'left')?.text ?? '');
  if (node.type === 'call' || node.type === 'expression_statement') return ARID_CALL.test(calleeOf(node));
  // What an error says is seldom asked for, and the statement as a whole has a mutant.
  if (node.parent?.type === 'raise_statement') return true;
  return ARID.test(node.type) || (isField(node, 'condition') && ARID_CONDITION.test(node.text));
}

const forced = (condition: Node | null | undefined, ...values: string[]): Site[] =>
  condition && !ARID_CONDITION.test(condition.text) ? values.flatMap((value) => replacing(condition, value)) : [];

/** A new name that is never bound would only crash. */
function hasEffect(statement: Node): boolean {
  const [first] = childrenOf(statement);
  if (first?.type === 'assignment')
    return fieldOf(first, 'right') !== null && /^(attribute|subscript)$/.test(fieldOf(first, 'left')?.type ?? '');
  return /^(call|await|augmented_assignment)$/.test(first?.type ?? '');
}

function swapped(node: Node, operator: Node | null | undefined): Site[] {
  const isText = node.type === 'binary_operator' && childrenOf(node).some(({ type }) => /string|list/.test(type));
  return isText ? [] : replacing(operator, SWAPS.get(operator?.type ?? ''), node);
}

function sitesAt(node: Node): Site[] {
  const [first, second] = childrenOf(node);
  switch (node.type) {
    case 'comparison_operator':
      return swapped(node, node.childrenForFieldName('operators')[0]);
    case 'boolean_operator':
    case 'binary_operator':
      return swapped(node, fieldOf(node, 'operator'));
    case 'not_operator':
      return replacing(node.firstChild, '', node);
    case 'if_statement':
    case 'elif_clause':
    case 'if_clause':
      return forced(first, 'False', 'True');
    case 'conditional_expression':
      return forced(second, 'False', 'True');
    case 'while_statement':
      return forced(first, 'False');
    case 'for_statement':
    case 'for_in_clause':
      return replacing(fieldOf(node, 'right'), '[]');
    case 'return_statement':
      return first?.type === 'false' ? [] : replacing(first, 'None');
    case 'expression_statement':
      return hasEffect(node) ? replacing(node, 'pass') : [];
    case 'raise_statement':
    case 'delete_statement':
      return replacing(node, 'pass');
    case 'true':
    case 'false':
      return replacing(node, node.type === 'true' ? 'False' : 'True');
    case 'integer':
      return replacing(node, nextNumber(node));
    case 'string':
      return isField(node, 'right') || (node.parent?.type === 'pair' && isField(node, 'value'))
        ? replacing(node, /^\w*b/i.test(node.firstChild?.text ?? '') ? 'b"XX"' : '"XX"')
        : [];
    default:
      return [];
  }
}

export const python: Dialect = {
  isArid,
  isOutput: (node) => node.type === 'expression_statement' && /^(print|sys\.stderr\.write)$/.test(calleeOf(node)),
  sitesAt,
  probe({ type }, id) {
    const probe = `__import__("sys").audit("${PROBE_EVENT}", ${id})`;
    return type.endsWith('_statement') ? [`${probe}; `, ''] : [`(${probe} or (`, '))'];
  },
  support: '',
};
