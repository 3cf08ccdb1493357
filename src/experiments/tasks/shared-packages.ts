// environment/requirements.txt: the public benchmark installs it for every solution, whatever its library.
import { likelyModulesOf, modulesNamedIn } from '../../util/python-modules.ts';
import type { Folder } from '../tree.ts';
import type { Place } from './place.ts';
import { readText } from './settings-files.ts';

const FILE = 'environment/requirements.txt';
/** Versions that are pure Python, with all that they need. */
const GRADER_PACKAGES = { deepdiff: 'deepdiff<9', hypothesis: 'hypothesis<6.150', jsonschema: 'jsonschema<4.18' };

const nameIn = (requirement: string): string =>
  (/^[a-z\d][\w.-]*/i.exec(requirement)?.[0] ?? '').toLowerCase().replaceAll(/[-_.]+/g, '-');

export const pythonIn = (files: Folder): string =>
  [...files].flatMap(([path, text]) => (path.endsWith('.py') ? text : [])).join('\n');

/** Its requirements, but for pytest, which the sandbox brings. */
export function readSharedPackages(task: Place): string[] {
  return readText(task.find(FILE) ?? '', `${task.path}/${FILE}`)
    .split('\n')
    .map((line) => line.replace(/(^|\s)(#|--hash\b).*|\\\s*$/g, '').trim())
    .filter((line) => !['', 'pytest'].includes(nameIn(line)));
}

function importedBy(code: string, shared: readonly string[], forbidden: readonly string[]): string[] {
  const modules = new Set(modulesNamedIn(code));
  for (const module of forbidden) modules.delete(module.toLowerCase());
  return shared.filter((line) => likelyModulesOf(nameIn(line)).some((module) => modules.has(module)));
}

/** Only what is imported is installed, since the whole list holds large packages, and some that no browser runs. */
export function packagesOfSolutions(
  folders: readonly Folder[],
  shared: readonly string[],
  forbidden: readonly string[],
): string[] {
  return importedBy(folders.map(pythonIn).join('\n'), shared, forbidden);
}

/** Beyond `ofSolutions`, with which a grader shares its interpreter. */
export function packagesOfGrader(
  tests: Folder,
  shared: readonly string[],
  forbidden: readonly string[],
  ofSolutions: readonly string[],
): string[] {
  const code = pythonIn(tests);
  const known = Object.entries(GRADER_PACKAGES).flatMap(([module, requirement]) =>
    new RegExp(`\\b(import|from)[ \\t]+${module}\\b`).test(code) ? requirement : [],
  );
  const others = importedBy(code, shared, forbidden).filter((line) => !Object.hasOwn(GRADER_PACKAGES, nameIn(line)));
  return [...known, ...others].filter((line) => !ofSolutions.map(nameIn).includes(nameIn(line)));
}
