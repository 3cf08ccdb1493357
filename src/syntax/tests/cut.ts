import type { Node } from 'web-tree-sitter';
import type { DeclaredTest } from '../../run/syntax.ts';

const SUITE = /^(class_definition|expression_statement)$/;

/** The whole statement that declares what is on this line, with its decorators. */
function statementOn(root: Node, line: number): Node | undefined {
  const found = root
    .descendantsOfType(['decorated_definition', 'function_definition', 'expression_statement'])
    .find(({ startPosition }) => startPosition.row + 1 === line);
  return found?.parent?.type === 'decorated_definition' ? found.parent : found;
}

/** Python allows no empty class, and Vitest no empty suite. */
function withEmptiedSuite(statement: Node, lines: readonly number[]): Node {
  let suite = statement.parent;
  while (suite && !SUITE.test(suite.type)) suite = suite.parent;
  if (!suite) return statement;
  const { startPosition, endPosition, parent } = suite;
  const hasOthers = lines.some((line) => startPosition.row < line && line <= endPosition.row + 1);
  return hasOthers ? statement : withEmptiedSuite(parent?.type === 'decorated_definition' ? parent : suite, lines);
}

export function withoutTest(
  root: Node,
  text: string,
  tests: readonly DeclaredTest[],
  id: string,
): { text: string; names: string[] } | null {
  const name = id.slice(id.indexOf('::') + 2);
  const { line } = tests.find((test) => test.name === name || name.startsWith(`${test.name}[`)) ?? {};
  const statement = line === undefined ? undefined : statementOn(root, line);
  if (!statement) return null;
  const others = tests.flatMap((test) => (test.line === line ? [] : test.line));
  const { startIndex, endIndex } = withEmptiedSuite(statement, others);
  // A loop may have it as its only statement.
  const filler = /^for_(in_)?statement$/.test(statement.parent?.type ?? '') ? '{}\n' : '';
  return {
    text: text.slice(0, startIndex).replace(/[ \t]*$/, '') + filler + text.slice(endIndex).replace(/^[ \t]*\n+/, ''),
    names: tests.flatMap((test) => (test.line === line ? test.name : [])),
  };
}
