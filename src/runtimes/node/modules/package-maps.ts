// The "exports" and "imports" of a package.json. Libraries for this choose other files than Node in some cases.
import { nodeError } from './errors.ts';
import type { PackageScope } from './package-scopes.ts';

export type Loading = 'import' | 'require';

/** Those that apply, beside `default`. */
export type Conditions = readonly string[];

export const nodeConditions = (loading: Loading): Conditions => [loading, 'node', 'node-addons', 'module-sync'];

const FORBIDDEN_SEGMENT = /(^|[/\\])((\.|%2e){1,2}|node_modules)([/\\]|$)/i;

/** Null if the package hides the name, and undefined if no condition applies. */
type Choice = string | { invalid: unknown } | null | undefined;

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function staysInside(target: string): boolean {
  return target.startsWith('./') && !FORBIDDEN_SEGMENT.test(target.slice(2));
}

function choose(target: unknown, conditions: Conditions, isValid: (target: string) => boolean): Choice {
  if (target === null || (typeof target === 'string' && isValid(target))) return target;
  if (Array.isArray(target)) {
    const choices = target.map((fallback) => choose(fallback, conditions, isValid));
    if (choices.length === 0) return null;
    return choices.find((choice) => typeof choice === 'string') ?? choices.findLast((choice) => choice !== undefined);
  }
  if (!isRecord(target)) return { invalid: target };
  return Object.entries(target)
    .filter(([condition]) => condition === 'default' || conditions.includes(condition))
    .map(([, branch]) => choose(branch, conditions, isValid))
    .find((choice) => choice !== undefined);
}

/** The exact key, or else the pattern with the longest start, with the text that its `*` stands for. */
function match(keys: string[], name: string): { key: string; star: string | null } | undefined {
  if (keys.includes(name) && !name.includes('*')) return { key: name, star: null };
  return keys
    .flatMap((key) => {
      const [start = '', end, extra] = key.split('*');
      if (end === undefined || extra !== undefined || name.length < key.length) return [];
      const star = name.slice(start.length, name.length - end.length);
      return name === start + star + end ? [{ key, star }] : [];
    })
    .sort((a, b) => b.key.indexOf('*') - a.key.indexOf('*') || b.key.length - a.key.length)[0];
}

function lookUp(
  scope: PackageScope,
  map: Record<string, unknown>,
  name: string,
  conditions: Conditions,
): string | null {
  const found = match(Object.keys(map), name);
  if (!found) return null;
  const { key, star } = found;
  const namesPackage = (target: string): boolean => name.startsWith('#') && !/^\.{0,2}\/|:/.test(target);
  const choice = choose(map[key], conditions, (target) => staysInside(target) || namesPackage(target)) ?? null;
  if (isRecord(choice)) {
    const message = `Invalid target ${JSON.stringify(choice.invalid)} defined for '${key}' in the package config ${scope.file}; targets must start with "./"`;
    throw nodeError('ERR_INVALID_PACKAGE_TARGET', message);
  }
  if (choice === null || star === null) return choice;
  if (!FORBIDDEN_SEGMENT.test(star)) return choice.split('*').join(star);
  const message = `Invalid module "${name}" is not a valid match in pattern "${key}" of ${scope.file}`;
  throw nodeError('ERR_INVALID_MODULE_SPECIFIER', message, TypeError);
}

/** Without keys that start with a dot, all of "exports" is the main entry. */
function subpathsOf({ fields: { exports }, file }: PackageScope): Record<string, unknown> {
  const arePaths = isRecord(exports) ? Object.keys(exports).map((key) => key.startsWith('.')) : [];
  if (!isRecord(exports) || !arePaths.includes(true)) return { '.': exports };
  if (!arePaths.includes(false)) return exports;
  const message = `Invalid package config ${file}. "exports" must have only subpaths or only conditions as its keys.`;
  throw nodeError('ERR_INVALID_PACKAGE_CONFIG', message);
}

/** A URL relative to the package. */
export function exportedTarget(scope: PackageScope, subpath: string, conditions: Conditions): string {
  const target = lookUp(scope, subpathsOf(scope), subpath, conditions);
  if (target !== null) return target;
  const fault =
    subpath === '.' ? 'No "exports" main defined' : `Package subpath '${subpath}' is not defined by "exports"`;
  throw nodeError('ERR_PACKAGE_PATH_NOT_EXPORTED', `${fault} in ${scope.file}`);
}

/** A URL relative to the package, or the name of another package. */
export function importedTarget(scope: PackageScope | null, specifier: string, conditions: Conditions): string {
  if (specifier === '#' || specifier.startsWith('#/') || specifier.endsWith('/')) {
    const message = `Invalid module "${specifier}" is not a valid internal imports specifier name`;
    throw nodeError('ERR_INVALID_MODULE_SPECIFIER', message, TypeError);
  }
  const target = isRecord(scope?.fields.imports) ? lookUp(scope, scope.fields.imports, specifier, conditions) : null;
  if (target !== null) return target;
  const message = `Package import specifier "${specifier}" is not defined${scope ? ` in package ${scope.file}` : ''}`;
  throw nodeError('ERR_PACKAGE_IMPORT_NOT_DEFINED', message, TypeError);
}
