// JavaScript and TypeScript.
import type { Node } from 'web-tree-sitter';
import { PROBE_EVENT, PROBE_MARK } from '../../run/mutants.ts';
import { childrenOf } from '../code.ts';
import { conditionOf, fieldOf, isField, nextNumber, replacing, type Dialect, type Site } from './site.ts';

const SWAPS = new Map(
  Object.entries({
    '===': '!==',
    '!==': '===',
    '==': '!=',
    '!=': '==',
    '<': '<=',
    '<=': '<',
    '>': '>=',
    '>=': '>',
    '&&': '||',
    '||': '&&',
    '+': '-',
    '-': '+',
    '*': '/',
    '/': '*',
    '%': '/',
  }),
);
const ARID =
  /^(type_\w+|\w+_type|(interface|enum|ambient)_declaration|import_statement|decorator|formal_parameters|computed_property_name)$/;
const ARID_CALL =
  /^(console\.(?!log$|error$)\w+|((this|req)\.)?_*(log|logger)(\.\w+)?|debug|super|require|import|sleep|delay)$/;
const LOOKS = /^(className|class|style|key|size|width|height)$/;
const WITH_EFFECT = /^(call|await|assignment|augmented_assignment|update)_expression$/;
const IS_MAIN = /require\.main|import\.meta\.(main|url|filename)/;

function calleeOf(node: Node): string {
  const expression = node.type === 'expression_statement' ? childrenOf(node)[0] : node;
  const call = expression?.type === 'await_expression' ? childrenOf(expression)[0] : expression;
  return call?.type === 'call_expression' ? (fieldOf(call, 'function')?.text ?? '') : '';
}

function isArid(node: Node): boolean {
  if (node.type === 'jsx_attribute') return LOOKS.test(node.firstChild?.text ?? '');
  if (node.type === 'call_expression' || node.type === 'expression_statement') return ARID_CALL.test(calleeOf(node));
  if (node.parent?.type === 'throw_statement' || isField(node, 'key') || isField(node, 'name')) return true;
  return ARID.test(node.type) || (isField(node, 'condition') && IS_MAIN.test(node.text));
}

function forced(node: Node, ...values: string[]): Site[] {
  const condition = conditionOf(node);
  return condition && !IS_MAIN.test(condition.text) ? values.flatMap((value) => replacing(condition, value)) : [];
}

function swapped(node: Node): Site[] {
  const operator = fieldOf(node, 'operator');
  return replacing(operator, SWAPS.get(operator?.type ?? ''), node);
}

/** A handler that is gone makes a dead button, and a value that is gone leaves a gap in the page. */
function emptied(node: Node): Site[] {
  const [value] = childrenOf(node);
  if (value?.type === 'spread_element') return [];
  if (node.parent?.type !== 'jsx_attribute') return replacing(value, 'null');
  return /^(on[A-Z]|disabled$|checked$|href$|to$)/.test(node.parent.firstChild?.text ?? '')
    ? replacing(value, 'undefined')
    : [];
}

function sitesAt(node: Node): Site[] {
  const [first] = childrenOf(node);
  switch (node.type) {
    case 'binary_expression':
      return swapped(node);
    case 'unary_expression':
      return node.firstChild?.type === '!' ? replacing(node.firstChild, '', node) : [];
    case 'if_statement':
    case 'ternary_expression':
      return forced(node, 'false', 'true');
    case 'while_statement':
      return forced(node, 'false');
    case 'for_in_statement':
      return replacing(fieldOf(node, 'right'), '[]');
    case 'return_statement':
      return /^(false|null)$/.test(first?.type ?? '') ? [] : replacing(first, 'undefined');
    case 'arrow_function': {
      const body = fieldOf(node, 'body');
      return body?.type === 'statement_block' || (body && isArid(body)) ? [] : replacing(body, 'undefined');
    }
    case 'expression_statement':
      return WITH_EFFECT.test(first?.type ?? '') && !/^(module\.)?exports\b/.test(node.text)
        ? replacing(node, '{}', first)
        : [];
    case 'throw_statement':
      return replacing(node, '{}', first);
    case 'jsx_expression':
      return emptied(node);
    case 'true':
    case 'false':
      return replacing(node, node.type === 'true' ? 'false' : 'true');
    case 'number':
      return replacing(node, nextNumber(node));
    case 'string':
      return isField(node, 'value') && /^(pair|variable_declarator)$/.test(node.parent?.type ?? '')
        ? replacing(node, '"XX"')
        : [];
    default:
      return [];
  }
}

export const script: Dialect = {
  isArid,
  isOutput: (node) => /^console\.(log|error)$/.test(calleeOf(node)),
  sitesAt,
  // It begins with a name, so that a line before it which has no semicolon still ends there.
  probe: (_, id) => [` __reach(${id})((`, '))'],
  // A declaration is hoisted, and so moves no line.
  support: `
;function __reach(id) {
  const hook = (globalThis[Symbol.for('${PROBE_EVENT}')] ??= (
    (seen) => (each) => seen.has(each) || (seen.add(each), console.log(${JSON.stringify(PROBE_MARK)} + each + ';'))
  )(new Set()));
  hook(id);
  return (value) => value;
}
`,
};
