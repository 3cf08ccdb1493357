import { analyze, type Reference, type Scope } from 'eslint-scope';
import type { Node } from 'estree';
import { walk } from 'zimmerframe';
import { shapeOf, type ModuleShape } from '../../modules/module-shape.ts';
import { EDITION, type Parsed } from '../../modules/parse.ts';

/** A name that the file uses and does not declare. */
export interface FreeName {
  name: string;
  node: Node;
  ancestors: Node[];
  /** Assigning to it creates a global, as it does outside strict mode. */
  createsGlobal: boolean;
}

/** `variable.name`, for a variable that keeps its first value. */
export interface MemberUse {
  name: string;
  node: Node;
  ancestors: Node[];
  isCalled: boolean;
}

export interface SourceFile extends Parsed {
  path: string;
  shape: ModuleShape;
  freeNames: FreeName[];
  /** By the import specifier or declarator of the variable. */
  memberUses: ReadonlyMap<unknown, MemberUse[]>;
  /** It has `with`, `eval` or a function declared in a block of sloppy code, whose names no analysis can list. */
  hiddenNames: ReadonlySet<string> | 'any';
}

function memberUsesIn(tree: Node, scopes: readonly Scope[]): SourceFile['memberUses'] {
  const declarations = new Map<unknown, unknown>();
  for (const { defs, references } of scopes.flatMap(({ variables }) => variables))
    if (defs.length === 1 && !references.some((reference) => reference.isWrite() && !reference.init))
      for (const { identifier } of references) declarations.set(identifier, defs[0]?.node);
  const uses = new Map<unknown, MemberUse[]>();
  walk<Node, null>(tree, null, {
    MemberExpression(node, { path: ancestors, next }) {
      next();
      const declaration = declarations.get(node.object);
      if (!declaration || node.computed || node.property.type !== 'Identifier') return;
      const parent = ancestors.at(-1);
      const isCall = parent?.type === 'NewExpression' || (parent?.type === 'CallExpression' && !parent.optional);
      const known = uses.get(declaration) ?? [];
      known.push({
        name: node.property.name,
        node,
        ancestors: [...ancestors],
        isCalled: isCall && parent.callee === node,
      });
      uses.set(declaration, known);
    },
  });
  return uses;
}

export function analyse(path: string, parsed: Parsed): SourceFile {
  const { scopes, globalScope } = analyze(parsed.tree, { ecmaVersion: EDITION, sourceType: parsed.format });
  const free = new Map<unknown, Reference>(globalScope?.through.map((reference) => [reference.identifier, reference]));
  const freeNames: FreeName[] = [];
  walk<Node, null>(parsed.tree, null, {
    Identifier(node, { path: ancestors }) {
      const reference = free.get(node);
      if (!reference) return;
      free.delete(node);
      const createsGlobal = reference.isWriteOnly() && !reference.from.isStrict;
      freeNames.push({ name: node.name, node, ancestors: [...ancestors], createsGlobal });
    },
  });
  const isDynamic = scopes.some(({ type }) => type === 'with') || freeNames.some(({ name }) => name === 'eval');
  const hoisted = scopes
    .filter(({ type, isStrict }) => !isStrict && (type === 'block' || type === 'switch'))
    .flatMap(({ variables }) => variables.filter(({ defs }) => defs[0]?.type === 'FunctionName'));
  const hiddenNames = isDynamic ? 'any' : new Set(hoisted.map(({ name }) => name));
  return {
    ...parsed,
    path,
    shape: shapeOf(parsed.tree),
    freeNames,
    hiddenNames,
    memberUses: memberUsesIn(parsed.tree, scopes),
  };
}
