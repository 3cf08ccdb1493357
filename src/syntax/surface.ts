// What a file offers to its callers, without how it does it: signatures, docstrings, types, constants and routes.
import type { Node } from 'web-tree-sitter';
import type { Surface } from '../run/syntax.ts';
import { childrenOf } from './code.ts';

const MAX_VALUE = 240;
const MAX_ROUTES = 3000;
const FUNCTION = /^(function|generator_function)(_declaration|_expression)?$|^(arrow_function|method_definition)$/;
const COMPUTED = ['lambda', 'for_in_clause'];
const ROUTE_DECORATOR = /^@[\w.]+\.(route|get|post|put|patch|delete|websocket|command|group|errorhandler)\(/;
const ROUTE_CALL = /^\w+\.(get|post|put|patch|delete|all|use|route)$/;
const DECLARATION = /_declaration$|^(export_statement|function_signature)$/;

const field = (node: Node | null | undefined, name: string): Node | null => node?.childForFieldName(name) ?? null;
const indentOf = (node: Node): string => ' '.repeat(node.startPosition.column);
const upTo = (node: Node, end: Node | null | undefined): string =>
  node.text.slice(0, (end?.startIndex ?? node.endIndex) - node.startIndex).trimEnd();
const isDocstring = (node: Node | undefined): node is Node =>
  node?.type === 'expression_statement' && node.firstChild?.type === 'string';

function pythonDefinition(whole: Node): string[] {
  const node = field(whole, 'definition') ?? whole;
  const body = field(node, 'body');
  if (!body) return [];
  // A comment that opens the body comes before it in the tree.
  const head = indentOf(whole) + upTo(whole, node.children.find(({ type }) => type === ':')?.nextSibling);
  if (node.type === 'class_definition') return [head, ...pythonBlock(body, false)];
  const [first] = childrenOf(body);
  const routes = body
    .descendantsOfType('decorated_definition')
    .filter((each) => childrenOf(each).some(({ text }) => ROUTE_DECORATOR.test(text)));
  const inside = [...(isDocstring(first) ? [indentOf(first) + first.text] : []), ...routes.flatMap(pythonDefinition)];
  return inside.length > 0 ? [head, ...inside] : [`${head} ...`];
}

function pythonAssignment(node: Node): string {
  const value = field(node, 'right');
  const limit = field(node, 'left')?.text === 'urlpatterns' ? MAX_ROUTES : MAX_VALUE;
  const isShown = !value || (value.text.length <= limit && value.descendantsOfType(COMPUTED).length === 0);
  return indentOf(node) + (isShown ? node.text : `${upTo(node, value)} ...`);
}

function pythonBlock(block: Node, showsImports: boolean): string[] {
  return childrenOf(block).flatMap((node, index) => {
    if (node.type.endsWith('_definition')) return pythonDefinition(node);
    if (node.firstChild?.type === 'assignment') return pythonAssignment(node.firstChild);
    if (node.type === 'if_statement' && node.text.startsWith('if __name__')) return 'if __name__ == "__main__": ...';
    const isShown = index === 0 && isDocstring(node);
    return isShown || (showsImports && node.type === 'import_from_statement') ? indentOf(node) + node.text : [];
  });
}

/** A factory's callers know it by the members of the object that it returns. */
function membersReturned(body: Node): string {
  const returned =
    body.type === 'statement_block' ? childrenOf(body).findLast(({ type }) => type === 'return_statement') : body;
  const [object] = returned ? childrenOf(returned) : [];
  if (object?.type !== 'object' || !/^(return_statement|parenthesized_expression)$/.test(returned?.type ?? ''))
    return '';
  const members = childrenOf(object).flatMap((member) => {
    const name = (field(member, 'key') ?? field(member, 'name') ?? member).text;
    const parameters = field(field(member, 'value') ?? member, 'parameters');
    return /^[\w$]+$/.test(name) ? name + (parameters ? withoutBodies(parameters) : '') : [];
  });
  return ` returns { ${members.join(', ')} }`;
}

function withoutBodies(node: Node): string {
  const body = FUNCTION.test(node.type) || node.type === 'class_static_block' ? field(node, 'body') : null;
  let [text, at] = ['', node.startIndex];
  const whole = node.text;
  for (const child of node.namedChildren) {
    const shown = child.id === body?.id ? `{ /* …${membersReturned(child)} */ }` : withoutBodies(child);
    const isLongData = /^(array|template_string|string)$/.test(child.type) && shown.length > MAX_VALUE;
    text += whole.slice(at - node.startIndex, child.startIndex - node.startIndex) + (isLongData ? '/* … */' : shown);
    at = child.endIndex;
  }
  return text + whole.slice(at - node.startIndex);
}

function routesIn(root: Node): string[] {
  return root.descendantsOfType(['call_expression', 'jsx_attribute', 'pair']).flatMap((node) => {
    if (node.type !== 'call_expression') {
      const [name, value] = childrenOf(node);
      return name?.text === 'path' && value?.type === 'string' ? `// Route: ${value.text.slice(1, -1)}` : [];
    }
    const method = ROUTE_CALL.exec(field(node, 'function')?.text ?? '')?.[1];
    const [address, handler] = childrenOf(field(node, 'arguments'));
    return method && handler && address?.type === 'string' && address.text[1] === '/'
      ? `// Route: ${method.toUpperCase()} ${address.text.slice(1, -1)}`
      : [];
  });
}

function scriptProgram(root: Node): string[] {
  const shown = childrenOf(root).flatMap((node) => {
    if (!DECLARATION.test(node.type) && !/^(module\.)?exports\b/.test(node.text)) return [];
    const comment = node.previousSibling;
    return [...(comment?.text.startsWith('/**') ? [comment.text] : []), withoutBodies(node)];
  });
  return [...shown, ...routesIn(root)];
}

export function surfaceOf(root: Node, path: string, source: string): Surface {
  const isPython = path.toLowerCase().endsWith('.py');
  // Where a body ends is not known in code that does not parse.
  const parts = root.hasError ? [] : isPython ? pythonBlock(root, path.endsWith('__init__.py')) : scriptProgram(root);
  const text = parts.join('\n');
  const lines = source.split('\n');
  // The inside of a long string is what the program prints or serves.
  for (const { startPosition, endPosition } of root.descendantsOfType(['string', 'template_string']))
    lines.fill('', startPosition.row + 1, endPosition.row);
  const shown = new Set(text.split('\n').map((line) => line.trim()));
  return { text, hidden: lines.map((line) => line.trim()).filter((line) => line !== '' && !shown.has(line)) };
}
