// The "exports" and "imports" of a package.json.
import { exports, imports, type Package } from 'resolve.exports';
import { nodeError } from './errors.ts';
import type { PackageScope } from './package-scopes.ts';

export type Loading = 'import' | 'require';

function lookUp(map: typeof exports | typeof imports, scope: PackageScope, key: string, loading: Loading): string[] {
  const options = { require: loading === 'require', conditions: ['module-sync', 'node-addons'] };
  try {
    return map({ ...scope.fields, name: scope.file } as Package, key, options) ?? [];
  } catch {
    return [];
  }
}

function staysInside(target: string): boolean {
  return target.startsWith('./') && !/(^|\/)(\.\.?|node_modules)(\/|$)/.test(target.slice(2));
}

function firstValid(targets: string[], isValid: (target: string) => boolean, key: string, scope: PackageScope): string {
  const target = targets.find(isValid);
  if (target !== undefined) return target;
  throw nodeError(
    'ERR_INVALID_PACKAGE_TARGET',
    `Invalid target ${JSON.stringify(targets[0])} defined for '${key}' in the package config ${scope.file}; targets must start with "./"`,
  );
}

/** A path relative to the package. */
export function exportedTarget(scope: PackageScope, subpath: string, loading: Loading): string {
  const targets = lookUp(exports, scope, subpath, loading);
  if (targets.length > 0) return firstValid(targets, staysInside, subpath, scope);
  const fault =
    subpath === '.' ? 'No "exports" main defined' : `Package subpath '${subpath}' is not defined by "exports"`;
  throw nodeError('ERR_PACKAGE_PATH_NOT_EXPORTED', `${fault} in ${scope.file}`);
}

/** A path relative to the package, or the name of another package. */
export function importedTarget(scope: PackageScope | null, specifier: string, loading: Loading): string {
  if (specifier === '#' || specifier.startsWith('#/') || specifier.endsWith('/')) {
    const message = `Invalid module "${specifier}" is not a valid internal imports specifier name`;
    throw nodeError('ERR_INVALID_MODULE_SPECIFIER', message, TypeError);
  }
  const targets = scope ? lookUp(imports, scope, specifier, loading) : [];
  if (scope && targets.length > 0)
    return firstValid(targets, (target) => staysInside(target) || !/^[./]|:/.test(target), specifier, scope);
  const message = `Package import specifier "${specifier}" is not defined${scope ? ` in package ${scope.file}` : ''}`;
  throw nodeError('ERR_PACKAGE_IMPORT_NOT_DEFINED', message, TypeError);
}
