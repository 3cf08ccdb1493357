// JavaScript and TypeScript. Types are left out.
import type { Node } from 'web-tree-sitter';
import { childrenOf, codeAt, NOTHING, numberAt, stringAt, stringIn, type Code } from './code.ts';

const OPERATORS = new Map([
  ['===', '=='],
  ['!==', '!='],
  ['&&', 'and'],
  ['||', 'or'],
  ['!', 'not'],
]);

const all = (node: Node | null): Code[] => childrenOf(node).map(fromScript);
const field = (node: Node, name: string): Code => fromScript(node.childForFieldName(name));
const textOf = (node: Node, name: string): string => node.childForFieldName(name)?.text ?? '';

/** A function takes the name of what it is assigned to. */
const named = (code: Code, name: string): Code => (code.kind === 'function' ? { ...code, value: name } : code);

function functionFrom(node: Node): Code {
  const single = node.childForFieldName('parameter');
  const parameters = single ? [fromScript(single)] : all(node.childForFieldName('parameters'));
  const body = field(node, 'body');
  const block = body.kind === 'block' ? body : codeAt(node, 'block', '', [codeAt(node, 'return', '', [body])]);
  return codeAt(node, 'function', textOf(node, 'name'), [codeAt(node, 'list', '', parameters), block]);
}

function template(node: Node): Code {
  const parts = childrenOf(node).map((part) =>
    part.type === 'template_substitution' ? (all(part)[0] ?? NOTHING) : stringAt(part, part.text),
  );
  const texts = parts.map(stringIn);
  return texts.includes(null) ? codeAt(node, 'template', '', parts) : stringAt(node, texts.join(''));
}

function imports(node: Node): Code {
  const bind = (at: Node, local: string, name: string): Code =>
    codeAt(at, 'pair', '', [codeAt(at, 'name', local), codeAt(at, 'name', name)]);
  const clause = childrenOf(node).find(({ type }) => type === 'import_clause') ?? null;
  const bindings = childrenOf(clause).flatMap((part) =>
    part.type === 'named_imports'
      ? childrenOf(part).map((each) => bind(each, textOf(each, 'alias') || textOf(each, 'name'), textOf(each, 'name')))
      : bind(part, childrenOf(part)[0]?.text ?? part.text, '*'),
  );
  return codeAt(node, 'import', stringIn(field(node, 'source')) ?? '', bindings);
}

function pair(node: Node, key: Code, value: Code): Code {
  return codeAt(node, 'pair', '', [key, named(value, stringIn(key) ?? '')]);
}

function objectFrom(node: Node): Code {
  const entries = all(node).map((entry) => {
    // `{ name }`, `{ name() {} }` and `{ name = 1 }`.
    const { kind, value } = entry.kind === 'pair' && entry.value === 'default' ? (entry.items[0] ?? entry) : entry;
    return kind === 'name' || kind === 'function' ? pair(node, stringAt(node, value), entry) : entry;
  });
  return codeAt(node, 'dict', '', entries);
}

export function fromScript(node: Node | null): Code {
  if (!node) return NOTHING;
  switch (node.type) {
    case 'program':
    case 'statement_block':
    case 'class_body':
    case 'lexical_declaration':
    case 'variable_declaration':
      return codeAt(node, 'block', '', all(node));
    case 'export_statement': {
      const exported = all(node);
      const isDefault = node.childForFieldName('value') !== null;
      const asDefault = [
        codeAt(node, 'name', 'default'),
        named(exported[0] ?? NOTHING, exported[0]?.value || 'default'),
      ];
      return isDefault ? codeAt(node, 'assign', 'declare', asDefault) : codeAt(node, 'block', '', exported);
    }
    case 'expression_statement':
    case 'parenthesized_expression':
    case 'await_expression':
    case 'as_expression':
    case 'satisfies_expression':
    case 'non_null_expression':
    case 'else_clause':
    case 'finally_clause':
    case 'computed_property_name':
      return fromScript(childrenOf(node)[0] ?? null);
    case 'identifier':
    case 'this':
    case 'shorthand_property_identifier':
    case 'shorthand_property_identifier_pattern':
      return codeAt(node, 'name', node.text);
    case 'property_identifier':
      return stringAt(node, node.text);
    case 'string':
      return stringAt(node, node.text.slice(1, -1));
    case 'template_string':
      return template(node);
    case 'number':
      return numberAt(node);
    case 'true':
    case 'false':
    case 'null':
    case 'undefined':
    case 'regex':
      return codeAt(node, 'literal', node.text);
    case 'member_expression':
      return codeAt(node, 'member', textOf(node, 'property'), [field(node, 'object')]);
    case 'subscript_expression':
      return codeAt(node, 'index', '', [field(node, 'object'), field(node, 'index')]);
    case 'call_expression':
      return codeAt(node, 'call', '', [field(node, 'function'), ...all(node.childForFieldName('arguments'))]);
    case 'new_expression':
      return codeAt(node, 'call', '', [field(node, 'constructor'), ...all(node.childForFieldName('arguments'))]);
    case 'import':
      return codeAt(node, 'name', 'require');
    case 'array':
    case 'array_pattern':
      return codeAt(node, 'list', '', all(node));
    case 'object':
    case 'object_pattern':
      return objectFrom(node);
    case 'pair':
    case 'pair_pattern':
      return pair(node, field(node, 'key'), field(node, 'value'));
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      return codeAt(node, 'pair', 'default', all(node));
    case 'required_parameter':
    case 'optional_parameter':
      return node.childForFieldName('value')
        ? codeAt(node, 'pair', 'default', [field(node, 'pattern'), field(node, 'value')])
        : field(node, 'pattern');
    case 'spread_element':
    case 'rest_pattern':
      return codeAt(node, 'spread', '', all(node));
    case 'binary_expression':
    case 'unary_expression': {
      const operator = textOf(node, 'operator');
      return codeAt(node, 'operator', OPERATORS.get(operator) ?? operator, all(node));
    }
    case 'variable_declarator':
      return codeAt(node, 'assign', 'declare', [
        field(node, 'name'),
        named(field(node, 'value'), textOf(node, 'name')),
      ]);
    case 'field_definition':
    case 'public_field_definition':
      return named(field(node, 'value'), textOf(node, 'property') || textOf(node, 'name'));
    case 'assignment_expression': {
      const target = field(node, 'left');
      const isExport = /^(module\.)?exports\.|\.prototype\./.test(textOf(node, 'left'));
      return codeAt(node, 'assign', 'set', [target, named(field(node, 'right'), isExport ? target.value : '')]);
    }
    case 'augmented_assignment_expression':
    case 'update_expression':
      return codeAt(node, 'assign', 'update', all(node));
    case 'function_declaration':
    case 'function_expression':
    case 'generator_function':
    case 'generator_function_declaration':
    case 'arrow_function':
    case 'method_definition':
      return functionFrom(node);
    case 'class':
    case 'class_declaration':
    case 'abstract_class_declaration': {
      const bases = all(childrenOf(node).find(({ type }) => type === 'class_heritage') ?? null);
      const marks = node.type.startsWith('abstract') ? [codeAt(node, 'name', 'ABC')] : [];
      const items = [codeAt(node, 'list', '', [...bases, ...marks]), field(node, 'body')];
      return codeAt(node, 'class', textOf(node, 'name'), items);
    }
    case 'if_statement':
      return codeAt(node, 'if', '', [field(node, 'condition'), field(node, 'consequence'), field(node, 'alternative')]);
    case 'while_statement':
      return codeAt(node, 'if', '', [field(node, 'condition'), field(node, 'body'), NOTHING]);
    case 'for_statement':
      return codeAt(node, 'loop', '', [NOTHING, field(node, 'condition'), field(node, 'body')]);
    case 'for_in_statement':
      return codeAt(node, 'loop', '', [field(node, 'left'), field(node, 'right'), field(node, 'body')]);
    case 'try_statement':
      return codeAt(node, 'try', '', all(node));
    case 'catch_clause':
      return codeAt(node, 'catch', '', [NOTHING, field(node, 'body'), field(node, 'parameter')]);
    case 'return_statement':
      return codeAt(node, 'return', '', all(node));
    case 'break_statement':
    case 'continue_statement':
      return codeAt(node, 'return', 'loop');
    case 'throw_statement':
      return codeAt(node, 'throw', '', all(node));
    case 'import_statement':
      return imports(node);
    case 'interface_declaration':
    case 'type_alias_declaration':
    case 'enum_declaration':
      return codeAt(node, 'class', textOf(node, 'name'));
    case 'empty_statement':
    case 'type_annotation':
    case 'type_arguments':
    case 'function_signature':
    case 'ambient_declaration':
      return NOTHING;
    default:
      return codeAt(node, 'other', node.namedChildCount > 0 ? node.type : node.text, all(node));
  }
}
