// What an ES module imports and exports, as plain data.
import type { Identifier, ImportAttribute, Literal, Node, Program } from 'estree';
import type { Place } from './errors.ts';
import { namesBoundBy, startOf } from './parse.ts';

export interface ModuleRequest extends Place {
  specifier: string;
  attributes: Record<string, string>;
}

/** An export of another module. */
export interface Borrowed extends Place {
  /** An index into `requests`. */
  request: number;
  /** Null for the whole namespace. */
  name: string | null;
}

export interface ModuleShape {
  requests: ModuleRequest[];
  imports: [local: string, Borrowed][];
  ownExports: [exported: string, local: string][];
  reexports: [exported: string, Borrowed][];
  /** The requests of `export * from`. */
  stars: number[];
}

/** Stands for the variable of a default export that has no name. */
export const UNNAMED_DEFAULT = '*default*';

function nameOf(node: Identifier | Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value);
}

export function shapeOf(tree: Program): ModuleShape {
  const shape: ModuleShape = { requests: [], imports: [], ownExports: [], reexports: [], stars: [] };
  const requestFor = (source: Literal, attributes: ImportAttribute[]): number =>
    shape.requests.push({
      specifier: nameOf(source),
      attributes: Object.fromEntries(attributes.map(({ key, value }) => [nameOf(key), nameOf(value)])),
      ...startOf(source),
    }) - 1;
  const borrow = (request: number, name: string | null, node: Node): Borrowed => ({ request, name, ...startOf(node) });
  const exported: ModuleShape['ownExports'] = [];

  for (const node of tree.body) {
    if (node.type === 'ImportDeclaration') {
      const request = requestFor(node.source, node.attributes);
      for (const entry of node.specifiers) {
        const unlisted = entry.type === 'ImportDefaultSpecifier' ? 'default' : null;
        const name = entry.type === 'ImportSpecifier' ? nameOf(entry.imported) : unlisted;
        shape.imports.push([entry.local.name, borrow(request, name, entry)]);
      }
    } else if (node.type === 'ExportAllDeclaration') {
      const request = requestFor(node.source, node.attributes);
      if (node.exported) shape.reexports.push([nameOf(node.exported), borrow(request, null, node)]);
      else shape.stars.push(request);
    } else if (node.type === 'ExportDefaultDeclaration') {
      const { declaration } = node;
      const declares = declaration.type === 'FunctionDeclaration' || declaration.type === 'ClassDeclaration';
      exported.push(['default', (declares ? declaration.id?.name : null) ?? UNNAMED_DEFAULT]);
    } else if (node.type === 'ExportNamedDeclaration' && node.declaration) {
      const { declaration } = node;
      const declared = declaration.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
      for (const name of declared.flatMap(({ id }) => namesBoundBy(id))) exported.push([name, name]);
    } else if (node.type === 'ExportNamedDeclaration') {
      const request = node.source ? requestFor(node.source, node.attributes) : null;
      for (const entry of node.specifiers) {
        if (request === null) exported.push([nameOf(entry.exported), nameOf(entry.local)]);
        else shape.reexports.push([nameOf(entry.exported), borrow(request, nameOf(entry.local), entry)]);
      }
    }
  }

  const imports = new Map(shape.imports);
  for (const [name, local] of exported) {
    const borrowed = imports.get(local);
    if (borrowed) shape.reexports.push([name, borrowed]);
    else shape.ownExports.push([name, local]);
  }
  return shape;
}
