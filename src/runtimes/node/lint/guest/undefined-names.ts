// Names that nothing defines. Wherever a program could define one unseen, this stays silent.
import globals from 'globals';
import type { LintError } from '../../../../run/check.ts';
import { COMMONJS_NAMES } from '../../modules/parse.ts';
import { isTypeScript } from '../../modules/paths.ts';
import { expectsMissingName } from './expected-failures.ts';
import { finding, spanOf } from './findings.ts';
import type { FreeName, SourceFile } from './source-file.ts';

const NODE_GLOBALS = Object.keys({ ...globals.builtin, ...globals.nodeBuiltin });
const GLOBAL_OBJECTS = ['globalThis', 'global', 'window', 'self'];
const BROWSER_SIGNS = ['window', 'document', 'self'];
const RUNNER_GLOBALS = { jest: globals.jest, mocha: globals.mocha, vitest: globals.vitest, jasmine: globals.jasmine };

/** The globals that one use of a free name may create. */
function globalsCreatedBy({ name, node, ancestors, createsGlobal }: FreeName): string[] | 'any' {
  if (createsGlobal) return [name];
  if (!GLOBAL_OBJECTS.includes(name)) return [];
  const [holder, parent] = ancestors.slice(-2);
  if (parent?.type === 'CallExpression' && parent.arguments[0] === node) {
    // As in `mock.method(globalThis, 'fetch')`.
    const [, key] = parent.arguments;
    return key?.type === 'Literal' ? [String(key.value)] : 'any';
  }
  if (parent?.type !== 'MemberExpression' || holder?.type !== 'AssignmentExpression' || holder.left !== parent)
    return [];
  return !parent.computed && parent.property.type === 'Identifier' ? [parent.property.name] : 'any';
}

/** Those that the file tests for with `typeof`, or lists in a comment for ESLint. */
function namesExpectedBy({ freeNames, source }: SourceFile): string[] {
  const probed = freeNames.filter(({ ancestors }) => {
    const parent = ancestors.at(-1);
    return parent?.type === 'UnaryExpression' && parent.operator === 'typeof';
  });
  const listed = [...source.matchAll(/\/\*\s*globals?\s([^*]*)/g)].flatMap(([, list = '']) => list.split(/[\s,:]+/));
  return [...probed.map(({ name }) => name), ...listed];
}

function explain(name: string): string {
  if (name === 'require') return 'require is not defined in an ES module. Use import.';
  if (name.startsWith('__') && COMMONJS_NAMES.includes(name))
    return `${name} is not defined in an ES module. Use import.meta.${name.slice(2)}.`;
  return COMMONJS_NAMES.includes(name)
    ? `${name} is not defined in an ES module. Use export.`
    : `${name} is not defined.`;
}

export function undefinedNames(files: readonly SourceFile[], packages: readonly string[]): LintError[] {
  const created = files.flatMap(({ freeNames }) => freeNames.map(globalsCreatedBy));
  const fromRunners = Object.entries(RUNNER_GLOBALS).flatMap(([runner, names]) =>
    packages.includes(runner) ? Object.keys(names) : [],
  );
  const shared = new Set([
    ...NODE_GLOBALS,
    ...fromRunners,
    ...created.flatMap((names) => (names === 'any' ? [] : names)),
  ]);
  const anyMayExist = created.includes('any');

  return files.flatMap((file) => {
    const { path, format, freeNames, hiddenNames } = file;
    const expected = new Set(namesExpectedBy(file));
    // A page's scripts share their top-level names, and get more from other script tags.
    const touchesPage = freeNames.some(({ name }) => BROWSER_SIGNS.includes(name));
    const isUndefined = (name: string): boolean => {
      if (shared.has(name) || expected.has(name) || hiddenNames === 'any' || hiddenNames.has(name)) return false;
      // Code that tests for one of these is written for both kinds of module.
      if (COMMONJS_NAMES.includes(name)) return format === 'module' && !COMMONJS_NAMES.some((one) => expected.has(one));
      // The compiler reports the rest in TypeScript, where it also sees `declare`.
      return !anyMayExist && !touchesPage && !isTypeScript(path);
    };
    return freeNames
      .filter(({ name, ancestors }) => isUndefined(name) && !expectsMissingName(ancestors, file.source))
      .map(({ name, node }) => finding(path, spanOf(node), 'undefined-variable', explain(name)));
  });
}
