// Decides whether a file is CommonJS or an ES module, and parses it as Node 22 would.
import * as acorn from 'acorn';
import type { Node, Pattern, Program } from 'estree';
import { withoutByteOrderMark } from './disk.ts';
import { placed, type Place } from './errors.ts';
import type { PackageScopes } from './package-scopes.ts';
import { extensionOf, isTypeScript } from './paths.ts';
import type { Strip } from './stripper.ts';

export type Format = 'commonjs' | 'module';

export interface Parsed {
  format: Format;
  /** The JavaScript that the tree's ranges refer to. */
  source: string;
  tree: Program;
}

export const COMMONJS_NAMES = ['exports', 'require', 'module', '__filename', '__dirname'];

/** The first edition with import attributes, and the last without `using`, which Node 22 lacks. */
export const EDITION = 2025;

/** acorn's messages for syntax that only a module may have, and V8's. */
const MODULE_SYNTAX = new Map([
  [
    "'import' and 'export' may appear only with 'sourceType: module'",
    'Cannot use import statement outside a module, nor export. Set "type": "module" in package.json, or use require',
  ],
  ["Cannot use 'import.meta' outside a module", "Cannot use 'import.meta' outside a module"],
]);

class Fault extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

export function rangeOf(node: Node): [start: number, end: number] {
  const { start, end } = node as Node & acorn.Node;
  return [start, end];
}

export function startOf(node: Node): Place {
  const { line, column } = node.loc?.start ?? { line: 1, column: 0 };
  return { line, column };
}

export function namesBoundBy(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((entry) => namesBoundBy(entry.type === 'Property' ? entry.value : entry));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesBoundBy);
    case 'RestElement':
      return namesBoundBy(pattern.argument);
    case 'AssignmentPattern':
      return namesBoundBy(pattern.left);
    default:
      return [];
  }
}

/** CommonJS runs in a function whose parameters cannot be declared again with let, const or class. */
function refuseRedeclarations(tree: Program): void {
  for (const node of tree.body) {
    const patterns =
      node.type === 'VariableDeclaration' && node.kind !== 'var'
        ? node.declarations.map(({ id }) => id)
        : node.type === 'ClassDeclaration'
          ? [node.id]
          : [];
    const name = patterns.flatMap(namesBoundBy).find((bound) => COMMONJS_NAMES.includes(bound));
    if (name) throw new Fault(`Identifier '${name}' has already been declared`, rangeOf(node)[0]);
  }
}

/** Node 22 also lacks this edition's additions to regular expressions, which the browser would accept. */
function refuseNewRegExps(source: string, { type, start, end }: acorn.Token): void {
  if (type !== acorn.tokTypes.regexp) return;
  try {
    acorn.parseExpressionAt(source.slice(start, end), 0, { ecmaVersion: 2024 });
  } catch (error) {
    throw new Fault((error as Error).message, start);
  }
}

function parseAs(format: Format, source: string): Parsed | Fault {
  try {
    const tree = acorn.parse(source, {
      ecmaVersion: EDITION,
      sourceType: format,
      locations: true,
      ranges: true,
      onToken: (token) => refuseNewRegExps(source, token),
    }) as Program;
    if (format === 'commonjs') refuseRedeclarations(tree);
    return { format, source, tree };
  } catch (error) {
    if (error instanceof Fault) return error;
    if (!(error instanceof SyntaxError && 'pos' in error)) throw error;
    return new Fault(error.message, Number(error.pos));
  }
}

function reasonFor(fault: Fault): string {
  return fault.message.replace(/ \(\d+:\d+\)$/, '');
}

function detect(source: string): Parsed | Fault {
  const script = parseAs('commonjs', source);
  if (!(script instanceof Fault)) return script;
  const module = parseAs('module', source);
  if (!(module instanceof Fault)) return module;
  return MODULE_SYNTAX.has(reasonFor(script)) || module.offset > script.offset ? module : script;
}

/** Null when only the file's syntax can tell. */
function declaredFormat(path: string, scopes: PackageScopes): Format | null {
  const extension = extensionOf(path);
  if (extension === '.mjs' || extension === '.mts') return 'module';
  if (extension === '.cjs' || extension === '.cts') return 'commonjs';
  const type = ['.js', '.ts', ''].includes(extension) ? scopes.around(path)?.fields.type : null;
  return type === 'module' || type === 'commonjs' ? type : null;
}

/** Throws a SyntaxError with its place. `text` is JavaScript; without a format, its syntax decides. */
export function parseText(path: string, text: string, format: Format | null): Parsed {
  const source = text.replace(/^#!/, '//');
  const parsed = format ? parseAs(format, source) : detect(source);
  if (!(parsed instanceof Fault)) return parsed;
  const reason = reasonFor(parsed);
  const { line, column } = acorn.getLineInfo(source, parsed.offset);
  throw placed(new SyntaxError(MODULE_SYNTAX.get(reason) ?? reason), path, { line, column }, text);
}

export function parseFile(path: string, text: string, scopes: PackageScopes, strip: Strip): Parsed {
  const written = withoutByteOrderMark(text);
  return parseText(path, isTypeScript(path) ? strip(written, path) : written, declaredFormat(path, scopes));
}
