import { once } from './carried.ts';
import { CommonJs, type Require } from './commonjs.ts';
import type { Disk } from './disk.ts';
import { nodeError } from './errors.ts';
import { EsModules } from './es-modules.ts';
import { positionOf, type Position } from './evaluate.ts';
import type { ModuleHost } from './host.ts';
import { extensionOf, pathOf, PROJECT, resolvePath } from './paths.ts';
import { Resolver } from './resolver.ts';
import { Sources } from './sources.ts';
import { stripperFrom, type Strip } from './stripper.ts';
import { readArchives, withPackages, type Archive, type Supplies } from './supplies.ts';
import { Unsupported } from './unsupported.ts';

function refuseTypeScript(): never {
  throw new Unsupported('TypeScript can be run here only in a project that has a TypeScript file of its own.');
}

/** Node 22's module system, for one process. */
export class ModuleLoader {
  readonly disk: Disk;
  readonly resolver: Resolver;
  readonly #sources: Sources;
  readonly #commonJs: CommonJs;
  readonly #esModules: EsModules;

  private constructor(host: ModuleHost, declared: Supplies['declared'], archive: Archive, strip: Strip) {
    const disk = (this.disk = withPackages(host, archive));
    this.resolver = new Resolver(disk, declared);
    this.#sources = new Sources(disk, archive, this.resolver.scopes, strip);
    this.#commonJs = new CommonJs(this.resolver, this.#sources, {
      builtin: (name) => host.builtin(name),
      requireEsModule: (path) => this.#esModules.require(path),
      importFrom: (parent) => (specifier, options) => this.#esModules.import(specifier, parent, options),
    });
    this.#esModules = new EsModules(host, this.resolver, this.#sources, this.#commonJs);
  }

  static async open(host: ModuleHost, supplies: Supplies): Promise<ModuleLoader> {
    const { archives, stripper } = supplies;
    // A reused worker serves one project, whose packages differ only in whether Vitest is among them.
    const [archive, strip] = await Promise.all([
      once(`archives ${archives.length}`, '', () => readArchives(archives)),
      stripper ? once('stripper', '', () => stripper.text().then(stripperFrom)) : refuseTypeScript,
    ]);
    return new ModuleLoader(host, supplies.declared, archive, strip);
  }

  /** As `node path` from /project. CommonJS has run by the time this returns its promise. */
  async runMain(path: string): Promise<void> {
    const file = this.resolver.search(PROJECT, path);
    if (file === null) throw nodeError('MODULE_NOT_FOUND', `Cannot find module '${resolvePath(PROJECT, path)}'`);
    if (extensionOf(file) !== '.json' && this.#sources.code(file).format === 'module')
      await this.#esModules.runMain(file);
    else this.#commonJs.runMain(file);
  }

  /** As `import()` in a file at the top of the project. */
  import(specifier: string): Promise<object> {
    return this.#esModules.import(specifier, `${PROJECT}/noop.js`);
  }

  createRequire(fileOrUrl: string | URL): Require {
    const name = String(fileOrUrl);
    if (!/^(\/|file:)/.test(name)) {
      const message = `The argument 'filename' must be a file URL object, file URL string, or absolute path string. Received '${name}'`;
      throw nodeError('ERR_INVALID_ARG_VALUE', message, TypeError);
    }
    const path = name.startsWith('/') ? name : pathOf(new URL(name));
    return this.#commonJs.createRequire(path.endsWith('/') ? `${path}noop.js` : path);
  }

  /** The innermost frame in the project, with its path relative to /project. */
  positionOf(errorOrStack: unknown): Position | null {
    return positionOf(errorOrStack);
  }
}
