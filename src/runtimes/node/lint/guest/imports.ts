// Imports and requires that Node would refuse.
import type { Node } from 'estree';
import type { LintError } from '../../../../run/check.ts';
import { explainFailure } from '../../modules/bindings.ts';
import { checkImportable } from '../../modules/import-rules.ts';
import { isTypeScript } from '../../modules/paths.ts';
import { explainCommonJsFailure } from '../../modules/records.ts';
import { calledRequests, type CalledRequest } from '../../modules/requests.ts';
import type { Resolution, Resolver } from '../../modules/resolver.ts';
import { keyOf, surelyLacks } from './commonjs-exports.ts';
import { expectsMissingModule, expectsMissingName } from './expected-failures.ts';
import { ExportGraph } from './export-graph.ts';
import { finding, spanOf, type Span } from './findings.ts';
import type { SourceFile } from './source-file.ts';

const BUILD_OUTPUT = /^(\.\.?\/)+(dist|build|out)(\/|$)/;

function notExported(path: string, node: Node, specifier: string, name: string): LintError {
  return finding(path, spanOf(node), 'missing-export', `'${specifier}' does not export '${name}'.`);
}

/** Calls such as `store.save()` on a whole module. Code that also reads the member may be testing for it. */
function missingCalls(
  { path, source, memberUses }: SourceFile,
  declaration: Node | undefined,
  specifier: string,
  lacks: (name: string) => boolean,
): LintError[] {
  const uses = memberUses.get(declaration) ?? [];
  const read = new Set(uses.filter(({ isCalled }) => !isCalled).map(({ name }) => name));
  return uses
    .filter(({ name, ancestors }) => !read.has(name) && lacks(name) && !expectsMissingName(ancestors, source))
    .map(({ name, node }) => notExported(path, node, specifier, name));
}

export function filesLoadedBy({ path, shape, tree }: SourceFile, resolver: Resolver): string[] {
  const imports = shape.requests.map(({ specifier }) => ({ specifier, loading: 'import' as const }));
  return [...imports, ...calledRequests(tree)].flatMap(({ specifier, loading }) => {
    try {
      const found = resolver.resolve(specifier, path, loading);
      return found.kind === 'file' ? found.path : [];
    } catch {
      // The checker reports it.
      return [];
    }
  });
}

export class ImportChecker {
  /** The files that some import or require names. */
  readonly reached = new Set<string>();
  readonly #graph: ExportGraph;

  /** With `hasBuild`, files in a folder such as dist/ may be still to come. */
  constructor(
    private readonly files: ReadonlyMap<string, SourceFile>,
    private readonly resolver: Resolver,
    private readonly hasBuild: boolean,
  ) {
    this.#graph = new ExportGraph(files, resolver);
  }

  check(file: SourceFile): LintError[] {
    const calls = calledRequests(file.tree).filter(
      (call) => isNodeCall(file, call) && !expectsMissingModule(call.ancestors, file.source),
    );
    return [...this.#declarations(file), ...calls.flatMap((call) => this.#call(file, call))];
  }

  #declarations(file: SourceFile): LintError[] {
    const { path, shape, tree } = file;
    const declarations = tree.body.filter((node) => 'source' in node && node.source);
    const borrowed = [...new Set([...shape.imports, ...shape.reexports].map(([, entry]) => entry))];
    return shape.requests.flatMap((request, index) => {
      const { specifier, attributes } = request;
      const target = this.#resolve(path, specifier, { start: request }, () => {
        const found = this.resolver.resolve(specifier, path, 'import');
        checkImportable(found, attributes);
        return found;
      });
      if (typeof target !== 'string') return target;
      const missing = borrowed.flatMap(({ request: source, name, ...start }) =>
        source === index && name !== null && this.#graph.lacks(target, name)
          ? [finding(path, { start }, 'missing-export', this.#explain(target, specifier, name))]
          : [],
      );
      const declaration = declarations[index];
      const entries = declaration?.type === 'ImportDeclaration' ? declaration.specifiers : [];
      const namespace = entries.find(({ type }) => type === 'ImportNamespaceSpecifier');
      return [...missing, ...missingCalls(file, namespace, specifier, (name) => this.#graph.lacks(target, name))];
    });
  }

  #explain(target: string, specifier: string, name: string): string {
    if (this.files.get(target)?.format === 'commonjs') return explainCommonJsFailure(specifier, name);
    const advice = isTypeScript(target) ? ' If it is a type, use `import type` or `export type`.' : '';
    return `${explainFailure('missing', specifier, name)}.${advice}`;
  }

  #call(file: SourceFile, { specifier, loading, argument, ancestors }: CalledRequest): LintError[] {
    const { path } = file;
    const target = this.#resolve(path, specifier, spanOf(argument), () =>
      this.resolver.resolve(specifier, path, loading),
    );
    if (typeof target !== 'string') return target;
    const exporter = this.files.get(target);
    const parent = ancestors.at(-1);
    if (parent?.type !== 'VariableDeclarator' || loading !== 'require' || exporter?.format !== 'commonjs') return [];
    const lacks = (name: string): boolean => surelyLacks(exporter, name) && !this.#isAssignedAnywhere(name);
    if (parent.id.type === 'Identifier') return missingCalls(file, parent, specifier, lacks);
    if (parent.id.type !== 'ObjectPattern') return [];
    return parent.id.properties.flatMap((property) => {
      const name = property.type === 'Property' && property.value.type !== 'AssignmentPattern' ? keyOf(property) : null;
      return name !== null && lacks(name) ? [notExported(path, property, specifier, name)] : [];
    });
  }

  /** Any file may add to the exports of another. */
  #isAssignedAnywhere(name: string): boolean {
    return [...this.files.values()].some(({ source }) => source.includes(`.${name} = `));
  }

  /** The file's path, or else what is to be reported. */
  #resolve(parent: string, specifier: string, span: Span, resolve: () => Resolution): string | LintError[] {
    try {
      const found = resolve();
      if (found.kind !== 'file') return [];
      this.reached.add(found.path);
      return found.path;
    } catch (error) {
      if (this.hasBuild && BUILD_OUTPUT.test(specifier)) return [];
      const [message = ''] = (error as Error).message.replace(` imported from ${parent}`, '').split('\n');
      return [finding(parent, span, 'unresolved-import', message)];
    }
  }
}

/** A file may have a `require` of its own, which finds other things. */
function isNodeCall({ format, freeNames, source }: SourceFile, { loading, callee }: CalledRequest): boolean {
  if (loading === 'import') return true;
  if (freeNames.some(({ node }) => node === callee)) return format === 'commonjs';
  return source.includes('require = createRequire(import.meta.url)');
}
