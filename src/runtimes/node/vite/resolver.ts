// Finds a module by Vite's rules, which are looser than Node's.
import { isBuiltin } from '../modules/builtin-names.ts';
import type { Disk } from '../modules/disk.ts';
import { exportedTarget, importedTarget, type Conditions } from '../modules/package-maps.ts';
import { PackageScopes } from '../modules/package-scopes.ts';
import { ancestorsOf, folderOf, isInPackages, resolvePath } from '../modules/paths.ts';
import { packageNameIn } from '../modules/resolver.ts';
import type { Supplies } from '../modules/supplies.ts';
import type { ViteConfig } from './config.ts';
import { tsconfigPaths } from './tsconfig.ts';

const EXTENSIONS = ['', '.mjs', '.js', '.mts', '.ts', '.jsx', '.tsx', '.json'];

export type Found =
  | { kind: 'file'; path: string; query: string }
  /** `empty` is what a package leaves out in a browser. `unavailable` would be there after `npm install`. */
  | { kind: 'builtin' | 'empty' | 'unavailable' | 'missing' };

export class ViteResolver {
  readonly scopes: PackageScopes;
  readonly #fromTsconfig: (specifier: string) => string[];

  constructor(
    private readonly disk: Disk,
    private readonly config: ViteConfig,
    private readonly declared: Supplies['declared'],
  ) {
    this.scopes = new PackageScopes(disk);
    this.#fromTsconfig = config.usesTsconfigPaths ? tsconfigPaths(disk) : () => [];
  }

  withAliases(specifier: string): string {
    for (const { find, flags, replacement } of this.config.alias) {
      const pattern = flags === undefined ? find : new RegExp(find, flags);
      const isMatch =
        typeof pattern === 'string'
          ? `${specifier}/`.startsWith(`${find.replace(/\/$/, '')}/`)
          : pattern.test(specifier);
      if (isMatch) return specifier.replace(pattern, replacement);
    }
    return specifier;
  }

  /** With the condition `browser`, a package's fields for browsers count too. */
  resolve(given: string, importer: string, conditions: Conditions): Found {
    const [specifier = '', query] = this.withAliases(given).split(/(?=\?)/);
    const swapped = conditions.includes('browser') ? this.#forBrowser(specifier, importer) : specifier;
    if (swapped === false) return { kind: 'empty' };
    const path = this.#find(swapped, importer, conditions);
    const final = path !== null && conditions.includes('browser') ? this.#forBrowser(path, path) : path;
    if (final === false) return { kind: 'empty' };
    if (final !== null) return { kind: 'file', path: this.#fileAt(final, conditions) ?? final, query: query ?? '' };
    if (isBuiltin(specifier)) return { kind: 'builtin' };
    const name = packageNameIn(specifier);
    const isAbsent = Object.hasOwn(this.declared, name) && this.#folderOf(name, importer) === undefined;
    return { kind: isAbsent ? 'unavailable' : 'missing' };
  }

  #find(specifier: string, importer: string, conditions: Conditions): string | null {
    const first = (paths: string[]): string | null =>
      paths.map((path) => this.#fileAt(resolvePath('/', path), conditions)).find(Boolean) ?? null;
    if (specifier.startsWith('/')) return first([this.config.root + specifier, specifier]);
    if (/^\.\.?(\/|$)/.test(specifier)) return first([`${folderOf(importer)}/${specifier}`]);
    if (isBuiltin(specifier) && !conditions.includes('browser')) return null;
    try {
      if (!specifier.startsWith('#'))
        return (
          (!isInPackages(importer) && first(this.#fromTsconfig(specifier))) ||
          this.#package(specifier, importer, conditions)
        );
      const scope = this.scopes.around(importer);
      return this.#find(importedTarget(scope, specifier, conditions), scope?.file ?? importer, conditions);
    } catch {
      // The package does not export it.
      return null;
    }
  }

  #folderOf(name: string, importer: string): string | undefined {
    const installed = ancestorsOf(folderOf(importer)).map((folder) => resolvePath(folder, `node_modules/${name}`));
    const declared = Object.hasOwn(this.declared, name) ? this.declared[name] : null;
    return [...installed, ...(declared ? [declared] : [])].find((folder) => this.disk.kind(folder) === 'folder');
  }

  #package(specifier: string, importer: string, conditions: Conditions): string | null {
    const name = packageNameIn(specifier);
    const own = this.scopes.around(importer);
    const folder = own?.fields.name === name && own.fields.exports ? own.folder : this.#folderOf(name, importer);
    if (folder === undefined) return null;
    const [scope, subpath] = [this.scopes.at(folder), `.${specifier.slice(name.length)}`];
    const target = scope?.fields.exports ? exportedTarget(scope, subpath, conditions) : subpath;
    return this.#fileAt(resolvePath(folder, target), conditions);
  }

  #fileAt(path: string, conditions: Conditions): string | null {
    const withExtension = (stem: string): string | undefined =>
      [...EXTENSIONS.map((extension) => stem + extension), ...typeScriptFor(stem)].find(
        (file) => this.disk.kind(file) === 'file',
      );
    const file = withExtension(path);
    if (file !== undefined || this.disk.kind(path) !== 'folder') return file ?? null;
    const fields: Record<string, unknown> = this.scopes.at(path)?.fields ?? {};
    const names = [...['style', 'browser', 'module'].filter((name) => conditions.includes(name)), 'main'];
    const entries = names.flatMap((name) => (typeof fields[name] === 'string' ? resolvePath(path, fields[name]) : []));
    const stems = [...entries.flatMap((entry) => [entry, `${entry}/index`]), `${path}/index`];
    return stems.map(withExtension).find(Boolean) ?? null;
  }

  /** What the `browser` field of the package around a file puts in place of a module or a file. */
  #forBrowser(wanted: string, inside: string): string | false {
    const scope = isInPackages(inside) ? this.scopes.around(inside) : null;
    const { browser } = (scope?.fields ?? {}) as { browser?: unknown };
    if (!scope || typeof browser !== 'object') return wanted;
    const absolute = (name: string): string => (name.startsWith('.') ? resolvePath(scope.folder, name) : name);
    const [, swap] =
      Object.entries(browser ?? {}).find(([key]) => [wanted, wanted.replace(/\.js$/, '')].includes(absolute(key))) ??
      [];
    return typeof swap === 'string' ? absolute(swap) : swap === false ? false : wanted;
  }
}

/** TypeScript is imported by the name of what it would compile to. */
function typeScriptFor(path: string): string[] {
  const source = path.replace(/\.([cm]?)js(x?)$/, '.$1ts$2');
  return source === path ? [] : [source, `${source}x`];
}
