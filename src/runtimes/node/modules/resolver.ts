import { isBuiltin } from './builtin-names.ts';
import type { Disk } from './disk.ts';
import { nodeError } from './errors.ts';
import { exportedTarget, importedTarget, nodeConditions, type Loading } from './package-maps.ts';
import { PackageScopes, type PackageScope } from './package-scopes.ts';
import { ancestorsOf, folderOf, pathOf, resolvePath, urlOf } from './paths.ts';
import type { Supplies } from './supplies.ts';

export type Resolution =
  /** The URL keeps an import's query, which makes it a module of its own. */
  | { kind: 'file'; path: string; url: string }
  | { kind: 'builtin'; name: string }
  /** Real Node would find it, after `npm install` if it is a package. */
  | { kind: 'unavailable'; reason: string };

const EXTENSIONS = ['.js', '.json', '.node'];
const SOURCE_EXTENSIONS = ['.js', '.mjs', '.cjs', '.ts', '.mts', '.cts'];
const RELATIVE = /^(\/|\.\.?(\/|$))/;

export function packageNameIn(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

function fileAt(path: string): Resolution {
  return { kind: 'file', path, url: urlOf(path) };
}

function modulePathOf(url: URL): string {
  if (!/%2F|%5C/i.test(url.pathname)) return pathOf(url);
  const message = `Invalid module "${url.pathname}" must not include encoded "/" or "\\" characters`;
  throw nodeError('ERR_INVALID_MODULE_SPECIFIER', message, TypeError);
}

function cannotRequire(specifier: string, parent: string, advice = ''): Error {
  const error = nodeError(
    'MODULE_NOT_FOUND',
    `Cannot find module '${specifier}'${advice}\nRequire stack:\n- ${parent}`,
  );
  return Object.assign(error, { requireStack: [parent] });
}

/** Node's two resolution algorithms. `parent` is always the path of the file that asks. */
export class Resolver {
  readonly scopes: PackageScopes;

  constructor(
    private readonly disk: Disk,
    private readonly declared: Supplies['declared'],
  ) {
    this.scopes = new PackageScopes(disk);
  }

  resolve(specifier: string, parent: string, loading: Loading): Resolution {
    if (isBuiltin(specifier)) return { kind: 'builtin', name: specifier.replace(/^node:/, '') };
    if (specifier.startsWith('node:'))
      throw nodeError('ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
    if (specifier.startsWith('#')) return this.#subpathImport(specifier, parent, loading);
    if (loading === 'import' && (RELATIVE.test(specifier) || URL.canParse(specifier)))
      return this.#exactly(new URL(specifier, urlOf(parent)), parent);
    if (!RELATIVE.test(specifier)) return this.#package(specifier, parent, loading);
    const path = this.search(folderOf(parent), specifier);
    if (path === null) throw cannotRequire(specifier, parent, this.#hintFor(resolvePath(folderOf(parent), specifier)));
    return fileAt(path);
  }

  /** Tries extensions and folders, as `require` and the command line do. */
  search(folder: string, specifier: string): string | null {
    const path = resolvePath(folder, specifier);
    const namesFolder = /(^|\/)\.{0,2}$/.test(specifier);
    return (namesFolder ? null : this.#withExtension(path)) ?? this.#entryOf(path);
  }

  #withExtension(path: string, extensions = ['', ...EXTENSIONS]): string | null {
    return extensions.map((extension) => path + extension).find((file) => this.disk.kind(file) === 'file') ?? null;
  }

  /** Code written for a bundler, or for tsc's output, names its files with another extension or none. */
  #hintFor(missing: string): string {
    const meant = this.#withExtension(missing.replace(/\.[cm]?[jt]s$/, ''), SOURCE_EXTENSIONS);
    return meant ? `. Name the file with its real extension: ${meant.slice(meant.lastIndexOf('/') + 1)}` : '';
  }

  #entryOf(folder: string): string | null {
    if (this.disk.kind(folder) !== 'folder') return null;
    const indexOf = (path: string): string | null => this.#withExtension(resolvePath(path, 'index'), EXTENSIONS);
    const main = this.scopes.at(folder)?.fields.main;
    if (typeof main !== 'string' || main === '') return indexOf(folder);
    const path = resolvePath(folder, main);
    return this.#withExtension(path) ?? indexOf(path) ?? indexOf(folder);
  }

  #exactly(url: URL, parent: string): Resolution {
    if (url.protocol === 'data:') return { kind: 'unavailable', reason: 'A data: URL cannot be imported here.' };
    if (url.protocol !== 'file:') {
      const message = `Only URLs with a scheme in: file and data are supported by the default ESM loader. Received protocol '${url.protocol}'`;
      throw nodeError('ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
    }
    const written = modulePathOf(url);
    const path = resolvePath('/', written);
    const kind = written.endsWith('/') ? 'folder' : this.disk.kind(path);
    if (kind === 'file') return { kind, path, url: urlOf(path) + url.search + url.hash };
    const error =
      kind === 'folder'
        ? nodeError(
            'ERR_UNSUPPORTED_DIR_IMPORT',
            `Directory import '${written}' is not supported resolving ES modules imported from ${parent}`,
          )
        : nodeError(
            'ERR_MODULE_NOT_FOUND',
            `Cannot find module '${path}' imported from ${parent}${this.#hintFor(path)}`,
          );
    throw Object.assign(error, { url: url.href });
  }

  #subpathImport(specifier: string, parent: string, loading: Loading): Resolution {
    const scope = this.scopes.around(parent);
    if (loading === 'require' && !scope?.fields.imports) throw cannotRequire(specifier, parent);
    const target = importedTarget(scope, specifier, nodeConditions(loading));
    if (scope && target.startsWith('./')) return this.#target(scope, target, parent, loading);
    return isBuiltin(target) ? { kind: 'builtin', name: target } : this.#package(target, parent, loading);
  }

  #target(scope: PackageScope, target: string, parent: string, loading: Loading): Resolution {
    const url = new URL(target, urlOf(scope.file));
    if (loading === 'import') return this.#exactly(url, parent);
    const path = resolvePath('/', modulePathOf(url));
    if (this.disk.kind(path) !== 'file') throw cannotRequire(path, parent);
    return fileAt(path);
  }

  #package(specifier: string, parent: string, loading: Loading): Resolution {
    const name = packageNameIn(specifier);
    const rest = specifier.slice(name.length);
    const subpath = `.${rest}`;
    const own = this.scopes.around(parent);
    if (own?.fields.name === name && own.fields.exports)
      return this.#target(own, exportedTarget(own, subpath, nodeConditions(loading)), parent, loading);

    const bundled = Object.hasOwn(this.declared, name) ? this.declared[name] : undefined;
    const installed = ancestorsOf(folderOf(parent)).map((folder) => resolvePath(folder, `node_modules/${name}`));
    for (const folder of bundled ? [...installed, bundled] : installed) {
      const exists = this.disk.kind(folder) === 'folder';
      const scope = exists ? this.scopes.at(folder) : null;
      if (scope?.fields.exports)
        return this.#target(scope, exportedTarget(scope, subpath, nodeConditions(loading)), parent, loading);
      if (loading === 'import' && !exists) continue;
      if (loading === 'import' && rest) return this.#exactly(new URL(subpath, urlOf(`${folder}/`)), parent);
      const path = loading === 'import' ? this.#entryOf(folder) : this.search('/', folder + rest);
      if (path !== null) return fileAt(path);
    }

    if (bundled === null)
      return { kind: 'unavailable', reason: `The package ${name} is not bundled with this runtime.` };
    const advice = bundled ? '' : `. If ${name} is a package, declare it in the dependencies of package.json.`;
    if (loading === 'require') throw cannotRequire(specifier, parent, advice);
    throw nodeError('ERR_MODULE_NOT_FOUND', `Cannot find package '${name}' imported from ${parent}${advice}`);
  }
}
