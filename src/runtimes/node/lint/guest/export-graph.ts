import { findExport, type Exporter } from '../../modules/bindings.ts';
import { commonJsNames } from '../../modules/commonjs-names.ts';
import { extensionOf } from '../../modules/paths.ts';
import type { Resolver } from '../../modules/resolver.ts';
import type { SourceFile } from './source-file.ts';

interface Module extends Exporter<Module> {
  dependencies: Module[];
}

function moduleWith(ownExports: Module['ownExports']): Module {
  return { ownExports, dependencies: [], reexports: new Map(), stars: [] };
}

/** A package, a built-in module or a file with faults of its own: it is trusted to have every name. */
const UNKNOWN = moduleWith({ get: (name) => name });
const JSON_FILE = moduleWith(new Map([['default', 'default']]));

/** Which names an ES module can import from the project's files. */
export class ExportGraph {
  readonly #modules = new Map<string, Module>();

  constructor(
    private readonly files: ReadonlyMap<string, SourceFile>,
    private readonly resolver: Resolver,
  ) {}

  lacks(path: string, name: string): boolean {
    return findExport(this.#moduleAt(path), name) === 'missing';
  }

  #moduleAt(path: string | null): Module {
    if (path !== null && extensionOf(path) === '.json') return JSON_FILE;
    const file = path === null ? undefined : this.files.get(path);
    if (!file) return UNKNOWN;
    const known = this.#modules.get(file.path);
    if (known) return known;
    const { ownExports, reexports, stars, requests } = file.shape;
    const module: Module =
      file.format === 'commonjs'
        ? this.#script(file)
        : { ownExports: new Map(ownExports), reexports: new Map(reexports), stars, dependencies: [] };
    this.#modules.set(file.path, module);
    for (const { specifier } of requests) module.dependencies.push(this.#moduleAt(this.#pathFor(specifier, file.path)));
    return module;
  }

  #script({ path }: SourceFile): Module {
    const { names, isComplete } = commonJsNames(path, (other) => this.files.get(other)?.source, this.resolver);
    return isComplete ? moduleWith(new Map([...names, 'default'].map((name) => [name, name]))) : UNKNOWN;
  }

  #pathFor(specifier: string, parent: string): string | null {
    try {
      const found = this.resolver.resolve(specifier, parent, 'import');
      return found.kind === 'file' ? found.path : null;
    } catch {
      return null;
    }
  }
}
