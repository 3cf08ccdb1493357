// The packages that a project declares, in requirements files or pyproject.toml.
import { parse } from 'smol-toml';
import { z } from 'zod';
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf, utf16Of } from '../../util/text-of.ts';

const MAX_REQUIREMENTS = 200;
const REQUIREMENTS_FILE = /^((dev|test)[-_])?requirements([-_.](dev|tests?))?\.txt$/i;
const GROUPS_FOR_TESTS = ['test', 'tests', 'testing', 'dev'];
/** A name, then only what extras, versions and markers are made of: no URL and no path. */
const FROM_AN_INDEX = /^([a-z\d][\w.-]*)\s*(?:[[(<>=!~;][\w\s[\]()<>=!~;,.*+'"-]*)?$/i;

export interface Requirement {
  /** In the index's spelling. */
  name: string;
  line: string;
  /** The file that declares it. */
  path: string;
}

export interface Declared {
  requirements: Requirement[];
  notes: string[];
}

export function canonicalName(name: string): string {
  return name.toLowerCase().replaceAll(/[-_.]+/g, '-');
}

const lines = z
  .array(z.unknown())
  .transform((all) => all.filter((each) => typeof each === 'string'))
  .catch([]);
const groups = z.record(z.string(), lines).catch({});
const pyproject = z.object({
  project: z.object({ dependencies: lines, 'optional-dependencies': groups }).optional().catch(undefined),
  'dependency-groups': groups,
  tool: z
    .object({ poetry: z.object({ dependencies: z.record(z.string(), z.unknown()) }) })
    .optional()
    .catch(undefined),
});

function linesInPyproject(text: string): string[] {
  const { project, 'dependency-groups': more, tool } = pyproject.parse(parse(text));
  const forTests = GROUPS_FOR_TESTS.flatMap((name) => [
    ...(project?.['optional-dependencies'][name] ?? []),
    ...(more[name] ?? []),
  ]);
  const poetry = Object.keys(tool?.poetry.dependencies ?? {}).filter((name) => name !== 'python');
  return [...(project?.dependencies ?? []), ...forTests, ...poetry];
}

function linesInRequirements(text: string): string[] {
  return text
    .replaceAll(/\\\r?\n/g, ' ')
    .split(/[\r\n]/)
    .flatMap((line) => line.replace(/(^|\s)(#|--hash).*/, '').trim() || []);
}

export function declaredRequirements(files: ProjectFiles): Declared {
  const found = new Map<string, Requirement>();
  const notes: string[] = [];
  const paths = new Set([...files.keys()].filter((path) => REQUIREMENTS_FILE.test(path) || path === 'pyproject.toml'));
  for (const path of paths) {
    const content = files.get(path) ?? '';
    // pip goes by a requirements file's byte-order mark. TOML is always UTF-8.
    const text = (path === 'pyproject.toml' ? null : utf16Of(content)) ?? textOf(content);
    let declared: string[] = [];
    try {
      if (text.includes('\0')) throw new Error('it is not UTF-8 text');
      declared = path === 'pyproject.toml' ? linesInPyproject(text) : linesInRequirements(text);
    } catch (error) {
      notes.push(`${path} could not be read: ${(error as Error).message.split('\n', 1).join()}.`);
    }
    for (const line of declared) {
      const included = /^(?:-r|--requirement)[\s=]*(?:\.\/)?(\S+)$/.exec(line)?.[1];
      const name = FROM_AN_INDEX.exec(line)?.[1];
      if (name) found.set(line, { name: canonicalName(name), line, path });
      else if (included && files.has(path.replace(/[^/]*$/, '') + included))
        paths.add(path.replace(/[^/]*$/, '') + included);
      // The project itself is on the path already.
      else if (!/^(-e\s*)?\.(\[.*\])?$/.test(line) && notes.length < 10)
        notes.push(`"${line.slice(0, 80)}" in ${path} was ignored: only packages named by name can be installed.`);
    }
  }
  if (found.size > MAX_REQUIREMENTS) notes.push(`Only the first ${MAX_REQUIREMENTS} requirements are installed.`);
  return { requirements: [...found.values()].slice(0, MAX_REQUIREMENTS), notes };
}
