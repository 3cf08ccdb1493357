// What each kind of named tree-sitter node adds to the metrics. These are LibraryDesignBench's rules.

export interface Rules {
  /** Add one path. */
  paths: Set<string>;
  /** Add their depth plus one to cognitive complexity, and deepen what they hold. */
  nesting: Set<string>;
  /** Add one to cognitive complexity, at any depth. */
  flat: Set<string>;
  /** Their first unnamed child is an operator. */
  operations: Set<string>;
  pathOperators: Set<string>;
  cognitiveOperators: Set<string>;
  operands: Set<string>;
  statements: Set<string>;
  hasDocstrings: boolean;
}

const setOf = (...lists: string[]): Set<string> => new Set(lists.join(' ').split(/\s+/).filter(Boolean));
const statements = (kinds: string): string => kinds.replaceAll(/\w+/g, '$&_statement');

const PYTHON_DECISIONS = `${statements('if for while')} except_clause conditional_expression for_in_clause if_clause`;

export const PYTHON: Rules = {
  paths: setOf(PYTHON_DECISIONS, 'function_definition assert_statement elif_clause case_clause'),
  nesting: setOf(PYTHON_DECISIONS, 'match_statement'),
  flat: setOf('elif_clause'),
  operations: setOf(
    'assignment augmented_assignment named_expression',
    'binary_operator boolean_operator comparison_operator unary_operator',
  ),
  pathOperators: setOf('and or'),
  cognitiveOperators: setOf('and or'),
  operands: setOf('identifier integer float string concatenated_string true false none ellipsis'),
  statements: setOf(
    'function_definition class_definition elif_clause',
    statements('assert break continue delete exec expression for future_import global if import import_from match'),
    statements('nonlocal pass print raise return try type_alias while with'),
  ),
  hasDocstrings: true,
};

const SCRIPT_DECISIONS = `${statements('if for for_in while do')} catch_clause switch_case ternary_expression`;

/** JavaScript and TypeScript. */
export const SCRIPT: Rules = {
  paths: setOf(
    SCRIPT_DECISIONS,
    'function_declaration function_expression arrow_function method_definition',
    'generator_function generator_function_declaration',
  ),
  nesting: setOf(SCRIPT_DECISIONS),
  flat: setOf(),
  operations: setOf(
    'assignment_expression augmented_assignment_expression',
    'binary_expression unary_expression update_expression ternary_expression',
  ),
  pathOperators: setOf('&& || ?? ??='),
  cognitiveOperators: setOf('&& ||'),
  operands: setOf('identifier number string template_string regex true false null undefined'),
  statements: setOf(
    'function_declaration generator_function_declaration class_declaration lexical_declaration variable_declaration',
    statements('break continue debugger do expression for for_in if import return switch throw try while'),
  ),
  hasDocstrings: false,
};
