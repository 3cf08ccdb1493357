import { compile } from '../../src/runtimes/node/modules/compile.ts';
import { parseFile } from '../../src/runtimes/node/modules/parse.ts';
import { calledRequests } from '../../src/runtimes/node/modules/requests.ts';
import { packageNameIn, Resolver } from '../../src/runtimes/node/modules/resolver.ts';
import type { Archive } from '../../src/runtimes/node/modules/supplies.ts';
import { filesOf, installed, packageAt } from './installed.ts';

/** Every file of a package, and those of its dependencies that these can load, compiled. */
export function codeArchive(folder: string): Archive {
  const resolver = new Resolver(installed, {});
  const archive: Archive = {};
  const paths = new Set(filesOf(folder, /\.([cm]?js|json)$/));
  for (const path of paths) {
    const scope = resolver.scopes.around(path);
    if (scope) paths.add(scope.file);
    if (path.endsWith('.json')) {
      archive[path] = JSON.stringify(JSON.parse(installed.read(path)));
      continue;
    }
    const parsed = parseFile(path, installed.read(path), resolver.scopes, (source) => source);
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

function rootOf(path: string): string {
  return /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? path;
}

/** A package that is tried for but not depended on. Our own tools may have installed it; a user's npm would not. */
function isOptional(name: string, importer: string): boolean {
  const own = packageAt(rootOf(importer));
  return !/^[.#]/.test(name) && name !== own.name && !Object.hasOwn(own.dependencies ?? {}, name);
}
