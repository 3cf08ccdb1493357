import type { Node } from 'web-tree-sitter';
import { childrenOf, codeAt, NOTHING, numberAt, stringAt, stringIn, type Code } from './code.ts';

const all = (node: Node | null): Code[] => childrenOf(node).map(fromPython);
const field = (node: Node, name: string): Code => fromPython(node.childForFieldName(name));
const textOf = (node: Node, name: string): string => node.childForFieldName(name)?.text ?? '';
const listOf = (node: Node, name: string): Code => codeAt(node, 'list', '', all(node.childForFieldName(name)));

function stringFrom(node: Node): Code {
  const strings = node.type === 'string' ? [node] : childrenOf(node);
  const parts = strings.flatMap(childrenOf).flatMap((part) => {
    if (part.type === 'interpolation') return field(part, 'expression');
    return part.type === 'string_content' ? stringAt(part, part.text) : [];
  });
  const texts = parts.map(stringIn);
  return texts.includes(null) ? codeAt(node, 'template', '', parts) : stringAt(node, texts.join(''));
}

/** `a < b < c` is two comparisons. */
function comparison(node: Node): Code {
  const operands = all(node);
  const parts = node
    .childrenForFieldName('operators')
    .map(({ type }, index) => codeAt(node, 'operator', type, operands.slice(index, index + 2)));
  return parts.length === 1 && parts[0] ? parts[0] : codeAt(node, 'operator', 'and', parts);
}

function branches(node: Node, [next, ...rest]: Node[]): Code {
  const otherwise = next?.type === 'elif_clause' ? branches(next, rest) : next ? field(next, 'body') : NOTHING;
  return codeAt(node, 'if', '', [field(node, 'condition'), field(node, 'consequence'), otherwise]);
}

/** `value as target`, where the target may be missing. */
function aliased(node: Node | undefined): [value: Code, target: Code] {
  if (node?.type !== 'as_pattern') return [fromPython(node ?? null), NOTHING];
  const [value, target] = childrenOf(node);
  return [fromPython(value ?? null), all(target ?? null)[0] ?? NOTHING];
}

function handler(node: Node): Code {
  const children = childrenOf(node);
  const block = fromPython(children.pop() ?? null);
  if (!node.type.startsWith('except')) return block;
  const [types, target] = aliased(children[0]);
  return codeAt(node, 'catch', '', [types, block, target]);
}

function imports(node: Node): Code {
  const from = node.childForFieldName('module_name')?.text;
  const each = node.childrenForFieldName('name').map((entry) => {
    const name = entry.childForFieldName('name')?.text ?? entry.text;
    const local = entry.childForFieldName('alias')?.text ?? name.replace(/\..*/, '');
    const binding = [codeAt(entry, 'name', local), codeAt(entry, 'name', from === undefined ? '*' : name)];
    return codeAt(node, 'import', from ?? name, [codeAt(entry, 'pair', '', binding)]);
  });
  return codeAt(node, 'block', '', each.length > 0 ? each : [codeAt(node, 'import', from)]);
}

export function fromPython(node: Node | null): Code {
  if (!node) return NOTHING;
  switch (node.type) {
    case 'module':
    case 'block':
      return codeAt(node, 'block', '', all(node));
    case 'expression_statement':
    case 'parenthesized_expression':
    case 'await':
    case 'decorator':
    case 'typed_parameter':
      return all(node)[0] ?? NOTHING;
    case 'identifier':
      return codeAt(node, 'name', node.text);
    case 'string':
    case 'concatenated_string':
      return stringFrom(node);
    case 'integer':
    case 'float':
      return numberAt(node);
    case 'true':
    case 'false':
      return codeAt(node, 'literal', node.type);
    case 'none':
      return codeAt(node, 'literal', 'null');
    case 'attribute':
      return codeAt(node, 'member', textOf(node, 'attribute'), [field(node, 'object')]);
    case 'subscript':
      return codeAt(node, 'index', '', all(node));
    case 'call': {
      const given = node.childForFieldName('arguments');
      const items = given?.type === 'argument_list' ? all(given) : [fromPython(given)];
      return codeAt(node, 'call', '', [field(node, 'function'), ...items]);
    }
    case 'keyword_argument':
      return codeAt(node, 'pair', '', [stringAt(node, textOf(node, 'name')), field(node, 'value')]);
    case 'default_parameter':
    case 'typed_default_parameter':
      return codeAt(node, 'pair', '', [field(node, 'name'), field(node, 'value')]);
    case 'pair':
      return codeAt(node, 'pair', '', all(node));
    case 'list':
    case 'tuple':
    case 'set':
    case 'expression_list':
    case 'pattern_list':
    case 'tuple_pattern':
    case 'list_pattern':
      return codeAt(node, 'list', '', all(node));
    case 'dictionary':
      return codeAt(node, 'dict', '', all(node));
    case 'list_splat':
    case 'dictionary_splat':
    case 'list_splat_pattern':
      return codeAt(node, 'spread', '', all(node));
    case 'comparison_operator':
      return comparison(node);
    case 'not_operator':
      return codeAt(node, 'operator', 'not', all(node));
    case 'boolean_operator':
    case 'binary_operator':
    case 'unary_operator':
      return codeAt(node, 'operator', textOf(node, 'operator'), all(node));
    case 'assignment':
      return codeAt(node, 'assign', 'declare', [field(node, 'left'), field(node, 'right')]);
    case 'named_expression':
      return codeAt(node, 'assign', 'declare', all(node));
    case 'augmented_assignment':
      return codeAt(node, 'assign', 'update', all(node));
    case 'nonlocal_statement':
    case 'global_statement':
      return codeAt(
        node,
        'block',
        '',
        all(node).map((name) => codeAt(node, 'assign', 'update', [name])),
      );
    case 'delete_statement':
      return codeAt(node, 'assign', 'declare', [all(node)[0] ?? NOTHING, NOTHING]);
    case 'function_definition':
      return codeAt(node, 'function', textOf(node, 'name'), [listOf(node, 'parameters'), field(node, 'body')]);
    case 'lambda': {
      const body = codeAt(node, 'block', '', [codeAt(node, 'return', '', [field(node, 'body')])]);
      return codeAt(node, 'function', '', [listOf(node, 'parameters'), body]);
    }
    case 'class_definition':
      return codeAt(node, 'class', textOf(node, 'name'), [listOf(node, 'superclasses'), field(node, 'body')]);
    case 'decorated_definition': {
      const decorators = all(node);
      const { kind, value, items } = decorators.pop() ?? NOTHING;
      return codeAt(node, kind, value, [...items, ...decorators]);
    }
    case 'assert_statement':
      return codeAt(node, 'assert', '', all(node).slice(0, 1));
    case 'if_statement':
      return branches(node, node.childrenForFieldName('alternative'));
    case 'while_statement':
      return codeAt(node, 'if', '', [field(node, 'condition'), field(node, 'body'), NOTHING]);
    case 'for_statement':
      return codeAt(node, 'loop', '', [field(node, 'left'), field(node, 'right'), field(node, 'body')]);
    case 'try_statement':
      return codeAt(node, 'try', '', [field(node, 'body'), ...childrenOf(node).slice(1).map(handler)]);
    case 'with_statement': {
      const entries = childrenOf(childrenOf(node)[0] ?? null).map((item) =>
        codeAt(item, 'pair', '', aliased(childrenOf(item)[0]).reverse()),
      );
      return codeAt(node, 'with', '', [codeAt(node, 'list', '', entries), field(node, 'body')]);
    }
    case 'return_statement':
      return codeAt(node, 'return', '', all(node));
    case 'yield':
      return codeAt(node, 'return', 'yield', all(node));
    case 'break_statement':
    case 'continue_statement':
      return codeAt(node, 'return', 'loop');
    case 'raise_statement':
      return codeAt(node, 'throw', '', all(node));
    case 'import_statement':
    case 'import_from_statement':
      return imports(node);
    case 'pass_statement':
    case 'ellipsis':
      return NOTHING;
    default:
      return codeAt(node, 'other', node.namedChildCount > 0 ? node.type : node.text, all(node));
  }
}
