import { compile } from '../../src/runtimes/node/modules/compile.ts';
import { parseFile } from '../../src/runtimes/node/modules/parse.ts';
import { calledRequests } from '../../src/runtimes/node/modules/requests.ts';
import { packageNameIn, Resolver } from '../../src/runtimes/node/modules/resolver.ts';
import type { Archive } from '../../src/runtimes/node/modules/supplies.ts';
import { filesOf, installed, packageAt, withDependencies } from './installed.ts';

const NO_NETWORK = `class Dispatcher {
  compose() { return this; }
  dispatch() { throw new Error('There is no network in the embedded Node runtime.'); }
}
module.exports = { Dispatcher, DecoratorHandler: class {}, getGlobalDispatcher: () => new Dispatcher() };`;

/** jsdom's HTTP client needs sockets as it loads. */
const textOf = (path: string): string => (/\/undici\/.*\.js$/.test(path) ? NO_NETWORK : installed.read(path));

/** The files of a package that match, and all that these can load, compiled. */
export function codeArchive(folder: string, entries = /\.([cm]?js|json)$/): Archive {
  const resolver = new Resolver(installed, {});
  const archive: Archive = {};
  const paths = new Set(filesOf(folder, entries));
  for (const path of paths) {
    const scope = resolver.scopes.around(path);
    if (scope) paths.add(scope.file);
    if (/\.(json|css)$/.test(path)) {
      archive[path] = plainFile(path);
      continue;
    }
    const parsed = parseFile(path, textOf(path), resolver.scopes, (source) => source);
    const compiled = (archive[path] = compile(parsed));
    const imports = compiled.format === 'module' ? compiled.requests : [];
    for (const { specifier, loading } of [
      ...imports.map(({ specifier }) => ({ specifier, loading: 'import' as const })),
      ...calledRequests(parsed.tree),
    ]) {
      if (isOptional(packageNameIn(specifier), path)) continue;
      const found = resolver.resolve(specifier, path, loading);
      if (found.kind === 'file') paths.add(found.path);
      // A package's entry may lie under a nested package.json, which would hide the one that names it.
      if (found.kind === 'file') paths.add(`${rootOf(found.path)}/package.json`);
    }
  }
  return archive;
}

const plainFile = (path: string): string =>
  path.endsWith('.json') ? JSON.stringify(JSON.parse(installed.read(path))) : installed.read(path);

/** What a bundler may take from a package and its dependencies, as it was published. */
export function sourceArchive(root: string): Archive {
  const wanted =
    /^(?!src\/|dist\/(umd|production)\/|.*(profiling|react-server|\.(node|edge|bun)\.)).*\.([cm]?js|json|css)$/;
  const paths = withDependencies(root).flatMap((folder) => filesOf(folder, wanted));
  return Object.fromEntries(paths.map((path) => [path, plainFile(path)]));
}

function rootOf(path: string): string {
  return /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? path;
}

/** A package that is tried for but not depended on. Our own tools may have installed it; a user's npm would not. */
function isOptional(name: string, importer: string): boolean {
  const own = packageAt(rootOf(importer));
  return !/^[.#]/.test(name) && name !== own.name && !Object.hasOwn(own.dependencies ?? {}, name);
}
