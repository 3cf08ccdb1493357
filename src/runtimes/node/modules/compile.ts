// Turns a parsed file into the text of a function. Every line keeps its number.
import { tokenizer, tokTypes, type TokenType } from 'acorn';
import { analyze } from 'eslint-scope';
import type { ExportDefaultDeclaration, Identifier, Node, Program } from 'estree';
import MagicString from 'magic-string';
import { walk } from 'zimmerframe';
import { shapeOf, UNNAMED_DEFAULT, type ModuleShape } from './module-shape.ts';
import { COMMONJS_NAMES, EDITION, rangeOf, type Parsed } from './parse.ts';

export type Getter = () => unknown;

/** What compiled code asks of the loader. */
export interface ModuleContext {
  import(specifier: unknown, options?: unknown): Promise<object>;
  meta: object;
  /** Gets one getter for each of `ownExports`, and the default export if it is a function still to be named. */
  expose(getters: Getter[], unnamed?: object): void;
}

/** Evaluates to a function from a context to Node's module wrapper. */
export interface CompiledScript {
  format: 'commonjs';
  code: string;
}

/**
 * Evaluates to a generator function of a context and an object of imports. Its first step only exposes the
 * exports, so that a cycle can call hoisted functions; its second runs the module.
 */
export interface CompiledModule extends ModuleShape {
  format: 'module';
  code: string;
  awaits: boolean;
}

export type Compiled = CompiledScript | CompiledModule;

const FUNCTIONS = ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'];

function unusedName(source: string, name: string): string {
  return source.includes(name) ? unusedName(source, `${name}$`) : name;
}

/** Keeps the line breaks of what it replaces. */
function replace(code: MagicString, start: number, end: number, text: string): void {
  code.update(start, end, text + code.original.slice(start, end).replace(/[^\r\n\u2028\u2029]/g, ''));
}

function redirectImportCall(code: MagicString, node: Node, context: string): void {
  code.prependRight(rangeOf(node)[0], `${context}.`);
}

function compileScript({ source, tree }: Parsed): CompiledScript {
  const code = new MagicString(source);
  const context = unusedName(source, '$module');
  if (source.includes('import'))
    walk<Node, null>(tree, null, {
      ImportExpression(node, { next }) {
        redirectImportCall(code, node, context);
        next();
      },
    });
  return { format: 'commonjs', code: `(${context}) => function (${COMMONJS_NAMES.join(', ')}) {${code.toString()}\n}` };
}

function usesOfImports(tree: Program): Set<unknown> {
  const scope = analyze(tree, { ecmaVersion: EDITION, sourceType: 'module' }).acquire(tree, true);
  const imports = scope?.variables.filter(({ defs }) => defs[0]?.type === 'ImportBinding') ?? [];
  return new Set(imports.flatMap(({ references }) => references.map(({ identifier }) => identifier)));
}

/** An import is read from an object of getters each time, which keeps it live. */
function redirectUse(code: MagicString, node: Identifier, ancestors: Node[], imports: string): void {
  const [start, end] = rangeOf(node);
  const parent = ancestors.at(-1);
  const holder = parent?.type === 'AssignmentPattern' ? ancestors.at(-2) : parent;
  const isShorthand = holder?.type === 'Property' && holder.shorthand && rangeOf(holder)[0] === start;
  const isCalled =
    (parent?.type === 'CallExpression' && parent.callee === node) ||
    (parent?.type === 'TaggedTemplateExpression' && parent.tag === node);
  const member = `${imports}.${node.name}`;
  if (isShorthand) code.update(start, end, `[${JSON.stringify(node.name)}]: ${member}`);
  else if (!isCalled) code.update(start, end, member);
  else {
    // The brackets keep `this` undefined. Without "0," they would continue a line that has no semicolon.
    const startsStatement = ancestors.some((one) => one.type === 'ExpressionStatement' && rangeOf(one)[0] === start);
    code.update(start, end, `${startsStatement ? '0,' : ''}(0,${member})`);
  }
}

function findToken(source: string, node: Node, wanted: TokenType): [start: number, end: number] {
  const [offset, end] = rangeOf(node);
  for (const token of tokenizer(source.slice(offset, end), { ecmaVersion: EDITION }))
    if (token.type === wanted) return [offset + token.start, offset + token.end];
  throw new Error(`There is no ${wanted.label} in this ${node.type}.`);
}

/** True if it left a hoisted function with the wrong name. */
function declareDefault(code: MagicString, node: ExportDefaultDeclaration, variable: string): boolean {
  const { declaration } = node;
  const [start, end] = rangeOf(node);
  const [, keywordEnd] = findToken(code.original, node, tokTypes._default);
  if (declaration.type === 'FunctionDeclaration' || (declaration.type === 'ClassDeclaration' && declaration.id)) {
    replace(code, start, keywordEnd, '');
    if (declaration.id) return false;
    code.appendLeft(findToken(code.original, node, tokTypes.parenL)[0], ` ${variable}`);
    return true;
  }
  // As a property's value, an anonymous class or function gets the name "default".
  replace(code, start, keywordEnd, `const ${variable} = {default:`);
  code.appendLeft(code.original[end - 1] === ';' ? end - 1 : end, '}.default;');
  return false;
}

function compileModule({ source, tree }: Parsed): CompiledModule {
  const code = new MagicString(source);
  const context = unusedName(source, '$module');
  const imports = unusedName(source, '$imports');
  const defaultVariable = unusedName(source, '$default');
  const uses = usesOfImports(tree);
  let awaits = false;
  const noteAwait = (ancestors: Node[]): void => {
    awaits ||= !ancestors.some(({ type }) => FUNCTIONS.includes(type));
  };
  walk<Node, null>(tree, null, {
    ExportSpecifier: () => undefined,
    Identifier(node, { path }) {
      if (uses.delete(node)) redirectUse(code, node, path, imports);
    },
    MetaProperty(node) {
      if (node.meta.name === 'import') replace(code, ...rangeOf(node), `${context}.meta`);
    },
    ImportExpression(node, { next }) {
      redirectImportCall(code, node, context);
      next();
    },
    AwaitExpression(_node, { path, next }) {
      noteAwait(path);
      next();
    },
    ForOfStatement(node, { path, next }) {
      if (node.await) noteAwait(path);
      next();
    },
  });

  let unnamed = '';
  for (const node of tree.body) {
    if (node.type === 'ExportDefaultDeclaration') {
      if (declareDefault(code, node, defaultVariable)) unnamed = defaultVariable;
    } else if (node.type === 'ExportNamedDeclaration' && node.declaration)
      replace(code, rangeOf(node)[0], rangeOf(node.declaration)[0], '');
    else if (/^(Import|Export)/.test(node.type)) replace(code, ...rangeOf(node), ';');
  }

  const shape = shapeOf(tree);
  const getters = shape.ownExports.map(([, local]) => `() => ${local === UNNAMED_DEFAULT ? defaultVariable : local}`);
  const head = `${(awaits as boolean) ? 'async ' : ''}function* (${context}, ${imports})`;
  const prologue = `'use strict'; ${context}.expose([${getters.join()}], ${unnamed}); yield;`;
  return { format: 'module', code: `(${head} {${prologue}${code.toString()}\n})`, awaits, ...shape };
}

export function compile(parsed: Parsed): Compiled {
  return parsed.format === 'module' ? compileModule(parsed) : compileScript(parsed);
}
