import type { ModuleContext } from './compile.ts';
import { nodeError } from './errors.ts';
import { evaluateOnce } from './evaluate.ts';
import { ancestorsOf, extensionOf, folderOf, resolvePath } from './paths.ts';
import type { Resolution, Resolver } from './resolver.ts';
import type { Sources } from './sources.ts';
import { Unsupported } from './unsupported.ts';

export interface Require {
  (specifier: string): unknown;
  resolve(specifier: string, options?: { paths?: string[] }): string;
  cache: Record<string, Module | undefined>;
  main: Module | undefined;
  extensions: Record<string, ((module: Module, path: string) => void) | undefined>;
}

/** What CommonJS needs from the rest of the loader. */
export interface CommonJsLinks {
  builtin(name: string): object;
  requireEsModule(path: string): unknown;
  importFrom(parent: string): ModuleContext['import'];
}

type Wrapper = (exports: unknown, require: Require, module: Module, filename: string, dirname: string) => void;

class Module {
  id: string;
  path: string;
  exports: unknown = {};
  loaded = false;
  children: Module[] = [];
  paths: string[];
  declare parent: Module | null | undefined;
  declare require: Require;

  constructor(readonly filename: string) {
    this.id = filename;
    this.path = folderOf(filename);
    const folders = ancestorsOf(this.path).filter((folder) => !folder.endsWith('/node_modules'));
    this.paths = folders.map((folder) => resolvePath(folder, 'node_modules'));
  }
}

export class CommonJs {
  readonly #cache = Object.create(null) as Require['cache'];
  readonly #extensions: Require['extensions'] = {};
  #main: Module | undefined;

  constructor(
    private readonly resolver: Resolver,
    private readonly sources: Sources,
    private readonly links: CommonJsLinks,
  ) {}

  runMain(path: string): void {
    this.#main = Object.assign(new Module(path), { id: '.' });
    this.#run(this.#main, null);
  }

  createRequire(path: string): Require {
    return this.#requireFor(new Module(path));
  }

  isLoading(path: string): boolean {
    return this.#cache[path]?.loaded === false;
  }

  /** Gives the file's exports. */
  load(path: string, parent?: Module): unknown {
    const cached = this.#cache[path];
    const module = cached ?? new Module(path);
    if (!cached) this.#run(module, parent);
    if (parent && !parent.children.includes(module)) parent.children.push(module);
    return module.exports;
  }

  #run(module: Module, parent: Module | null | undefined): void {
    Object.defineProperties(module, {
      parent: { value: parent, writable: true },
      require: { value: this.#requireFor(module), writable: true, configurable: true },
    });
    this.#cache[module.filename] = module;
    try {
      this.#execute(module);
      module.loaded = true;
    } finally {
      if (!module.loaded) Reflect.deleteProperty(this.#cache, module.filename);
    }
  }

  #execute(module: Module): void {
    const path = module.filename;
    const load = this.#extensions[extensionOf(path)];
    if (load) {
      load(module, path);
      return;
    }
    if (extensionOf(path) === '.node') throw new Unsupported('Native addons cannot be loaded in this runtime.');
    if (extensionOf(path) === '.json') {
      module.exports = this.sources.json(path);
      return;
    }
    const compiled = this.sources.code(path);
    if (compiled.format === 'module') {
      module.exports = this.links.requireEsModule(path);
      return;
    }
    const wrap = evaluateOnce(compiled.code, path) as (context: Pick<ModuleContext, 'import'>) => Wrapper;
    const wrapper = wrap({ import: this.links.importFrom(path) });
    wrapper.call(module.exports, module.exports, module.require, module, path, module.path);
  }

  #find(specifier: unknown, parent: string): Exclude<Resolution, { kind: 'unavailable' }> {
    if (typeof specifier !== 'string') {
      const message = `The "id" argument must be of type string. Received ${typeof specifier}`;
      throw nodeError('ERR_INVALID_ARG_TYPE', message, TypeError);
    }
    if (specifier === '')
      throw nodeError('ERR_INVALID_ARG_VALUE', "The argument 'id' must be a non-empty string. Received ''", TypeError);
    const found = this.resolver.resolve(specifier, parent, 'require');
    if (found.kind === 'unavailable') throw new Unsupported(found.reason);
    return found;
  }

  #requireFor(module: Module): Require {
    const require = (specifier: string): unknown => {
      const found = this.#find(specifier, module.filename);
      return found.kind === 'builtin' ? this.links.builtin(found.name) : this.load(found.path, module);
    };
    const resolve: Require['resolve'] = (specifier, { paths = [module.path] } = {}) => {
      const [folder = module.path, ...others] = paths;
      try {
        const parent =
          folder === module.path ? module.filename : resolvePath(resolvePath(module.path, folder), 'noop.js');
        const found = this.#find(specifier, parent);
        return found.kind === 'builtin' ? specifier : found.path;
      } catch (error) {
        if (others.length === 0) throw error;
        return resolve(specifier, { paths: others });
      }
    };
    return Object.assign(require, { resolve, main: this.#main, cache: this.#cache, extensions: this.#extensions });
  }
}
