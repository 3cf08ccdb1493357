import { parse } from 'smol-toml';
import { z } from 'zod';
import { ACCEPTANCE } from '../../run/acceptance/files.ts';
import type { FileTree, ReadContent } from '../../run/contents.ts';
import { plainTextOf } from '../../util/text-of.ts';

const FOR_TESTS = /^(tests?|testing|dev|develop|development)$/;
const LIST =
  /^(requirements([-_](tests?|testing|dev))?|(test|dev)[-_]requirements|requirements\/(base|tests?|dev))\.txt$/;

const lists = z.record(z.string(), z.unknown()).default({});
const manifest = z.object({
  project: z.object({ 'optional-dependencies': lists }).optional(),
  'dependency-groups': lists,
});

async function manifestIn(files: FileTree, read: ReadContent): Promise<z.infer<typeof manifest>> {
  const hash = files.get('pyproject.toml');
  const parsed = Promise.resolve(hash ? read(hash) : '').then((text) => manifest.parse(parse(plainTextOf(text))));
  // The check reports one that is broken.
  return parsed.catch(() => manifest.parse({}));
}

/** Installs the project with what its tests need. */
export async function installCommand(files: FileTree, read: ReadContent): Promise<string> {
  const { project, 'dependency-groups': groups } = await manifestIn(files, read);
  const forTests = (named: object = {}): string[] => Object.keys(named).filter((name) => FOR_TESTS.test(name));
  const extras = forTests(project?.['optional-dependencies']);
  return [
    'python -m pip install',
    ...[...files.keys()].sort().flatMap((path) => (LIST.test(path) ? `-r ${path}` : [])),
    ...(project || files.has('setup.py') ? [extras.length > 0 ? `-e ".[${extras.join()}]"` : '-e .'] : []),
    ...forTests(groups).map((name) => `--group ${name}`),
    'pytest',
  ].join(' ');
}

export async function workflowFor(files: FileTree, read: ReadContent): Promise<string[]> {
  // The project's own settings may leave that folder out.
  const isExamined = [...files.keys()].some((path) => path.startsWith(`${ACCEPTANCE}/test_`));
  return [
    "uses: actions/setup-python@v6\nwith:\n  python-version: '3.14'",
    `run: ${await installCommand(files, read)}`,
    'run: python -m pytest',
    ...(isExamined ? [`run: python -m pytest ${ACCEPTANCE}`] : []),
  ];
}
