import { analyze, type Reference } from 'eslint-scope';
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

export interface SourceFile extends Parsed {
  path: string;
  shape: ModuleShape;
  freeNames: FreeName[];
  /** It has `with`, `eval` or a function declared in a block of sloppy code, whose names no analysis can list. */
  hiddenNames: ReadonlySet<string> | 'any';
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
  return { ...parsed, path, shape: shapeOf(parsed.tree), freeNames, hiddenNames };
}
