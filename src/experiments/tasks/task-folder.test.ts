import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ARITHMETIC } from '../../../test/support/arithmetic.ts';
import { filesIn } from '../../../test/support/folders.ts';
import { readLibrary } from './library-folder.ts';
import { toStored } from '../../run/binary.ts';
import { readTasks } from './task-folder.ts';

const LEDGER = filesIn('test/public-layout/ledger');
const GRADER = 'evaluation/running-total/tests/test_solution.py';

const folderOf = (files: Record<string, string | undefined>) =>
  new Map(Object.entries(files).filter((entry): entry is [string, string] => entry[1] !== undefined));
const read = (files: Record<string, string | undefined>) => readTasks(folderOf(files), 'task');
const renamed = (files: Record<string, string>, rename: (path: string) => string) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [rename(path), text]));

test('a folder as Windows and its editors save it reads as a clean one', () => {
  const saved = Object.entries(ARITHMETIC).map(([path, text]) => [
    path
      .replace('task.yaml', 'Task.YML')
      .replace('evaluation', 'Evaluation')
      .replace('instruction.md', 'Instruction.md'),
    path.endsWith('.js') ? text : `\uFEFF\r\n${text.replaceAll('\n', '\r\n').replace('javascript', 'JavaScript')}\r\n`,
  ]);
  expect(read(Object.fromEntries(saved))).toEqual(read(ARITHMETIC));
});

test('a checkout lists the tasks that cannot run in a page, each with its reason', () => {
  const language = (name: string) => ({ ...LEDGER, 'task.yaml': LEDGER['task.yaml'].replace('python', name) });
  const checkout = {
    ledger: LEDGER,
    rusty: language('rust'),
    typed: language('typescript'),
    served: { ...LEDGER, [GRADER]: 'import socket' },
  };
  const files = Object.entries(checkout).map(([name, task]) => renamed(task, (path) => `tasks/${name}/${path}`));
  const { tasks, refused } = read(Object.assign({}, ...files));
  expect(tasks).toMatchObject([{ name: 'ledger', libraryName: 'ledger_kit', forbidden: ['click'] }]);
  expect(tasks[0].problems[0].exclude).toContain('*.pyc');
  expect(refused).toEqual([
    { name: 'rusty', reason: 'it is in Rust' },
    { name: 'served', reason: 'its grader needs sockets' },
    { name: 'typed', reason: 'its grader is Python that drives Node' },
  ]);
});

test.each(['test.sh', 'behavior.sh', 'checks/run.sh'])('a problem that only %s grades is left out', (script) => {
  const files = renamed(ARITHMETIC, (path) => path.replace('double/tests/cases.json', `double/tests/${script}`));
  expect(read(files).tasks).toMatchObject([
    { problems: [{ name: 'triple' }], leftOut: [{ name: 'double', reason: 'its grader is a shell script' }] },
  ]);
});

const YAML = ARITHMETIC['task.yaml'];
test.each([
  [{ 'task.yaml': undefined }, 'task has no task.yaml'],
  [{ 'task.yaml': 'problems: [a' }, 'task/task.yaml cannot be read: '],
  [{ 'task.yaml': 'l\0i\0' }, 'task/task.yaml is not UTF-8'],
  [{ 'task.yaml': YAML.replace('library_name: tiny', '') }, 'task/task.yaml, library_name: it is missing.'],
  [{ 'task.yaml': YAML.replace('javascript', 'cobol') }, 'task/task.yaml, language: '],
  [{ 'task.yaml': YAML.replace('spine: commander', 'spine: other') }, 'task/task.yaml, spine: '],
  [{ 'task.yaml': YAML.replace('triple', 'halve') }, 'task/task.yaml, problems: there is no evaluation/halve.'],
  [
    { 'existing_library/commander/config.yaml': 'source: a' },
    'commander/config.yaml, isolation_identifiers: it is missing.',
  ],
  [{ 'evaluation/double/instruction.md': ' \n' }, 'task/evaluation/double/instruction.md is missing or empty.'],
  [
    { 'evaluation/double/solution/commander/main.js': undefined },
    'task/evaluation/double/solution/commander is missing.',
  ],
  [
    { 'evaluation/double/tests/cases.json': '{"cases": []}' },
    'task/evaluation/double/tests/cases.json, entry: it is missing.',
  ],
  [
    { 'evaluation/double/tests/static_reference.json': '{"library": "commander", "metrics": {}}' },
    'static_reference.json, metrics.stmts',
  ],
  [{ 'evaluation/double/tests/cases.json': undefined }, 'has neither cases.json nor a pytest file named test_*.py.'],
  [{ 'evaluation/double/task.toml': 'artifacts = 1' }, 'task/evaluation/double/task.toml, artifacts: '],
])('names the file and the field: %j', (changes, message) => {
  expect(() => read({ ...ARITHMETIC, ...changes })).toThrow(message);
});

test('whatever is done to a file, the folder is read, or refused with that file’s task named', () => {
  const damage = fc.tuple(fc.constantFrom(...Object.keys(ARITHMETIC)), fc.nat(120), fc.nat(20), fc.string());
  fc.assert(
    fc.property(damage, ([path, at, length, text]) => {
      try {
        read({ ...ARITHMETIC, [path]: ARITHMETIC[path].slice(0, at) + text + ARITHMETIC[path].slice(at + length) });
      } catch (error) {
        expect((error as Error).message).toMatch(/^task\//);
      }
    }),
    { seed: 7, numRuns: 400 },
  );
});

test.each([
  [
    {
      'src/kit/__init__.py': '',
      'tests/__init__.py': '',
      'setup.py': '',
      'pyproject.toml': '[project]\ndependencies = ["click"]',
    },
    '',
    ['click'],
  ],
  [{ '__init__.py': '', 'core.py': '' }, 'kit', []],
  [{ 'kit.py': '', 'test_kit.py': '', 'requirements.txt': 'pytz # zones\r\npytest\r\n' }, '', ['pytz']],
  [
    {
      'kit/__init__.py': '',
      'more/__init__.py': '',
      'kit-1.dist-info/METADATA': 'Name: Kit\nRequires-Dist: idna\nRequires-Dist: x; extra == "a"\n\nRequires-Dist: y',
    },
    '',
    ['idna'],
  ],
  [{ 'package.json': '{"name": "kit", "dependencies": {"zod": "^4"}}', 'tool.py': '' }, '', ['zod@^4']],
])('finds a brought library’s name and needs: %j', (files, folder, requirements) => {
  expect(readLibrary(folderOf(files), folder)).toMatchObject({ name: 'kit', requirements });
});

test.each([
  [{ 'a.py': '', 'b.py': '' }, 'could be any of a, b'],
  [{ 'kit/__init__.py': '', 'kit/fast.so': '' }, 'kit/fast.so is compiled code'],
  [{ 'README.md': '' }, 'holds no Python package'],
])('says why that is no library: %j', (files, message) => {
  expect(() => readLibrary(folderOf(files), '')).toThrow(message);
});

test('files that PowerShell saved read as clean ones, and one in Windows-1252 is refused by name', () => {
  const saved = (path: string, encoding: BufferEncoding, text: string) =>
    readTasks(new Map([...Object.entries(ARITHMETIC), [path, toStored(Buffer.from(text, encoding))]]), 'task');
  for (const path of ['task.yaml', 'design/instruction.md', 'evaluation/double/tests/cases.json'])
    expect(saved(path, 'utf16le', `\uFEFF${ARITHMETIC[path]}`)).toEqual(saved(path, 'utf8', ARITHMETIC[path]));
  expect(() => saved('design/instruction.md', 'latin1', 'Café')).toThrow('task/design/instruction.md is not UTF-8');
  const requirements = toStored(Buffer.from('\uFEFFclick==8.1\r\n', 'utf16le'));
  const library = new Map(Object.entries({ 'tiny.py': '', 'requirements.txt': requirements }));
  expect(readLibrary(library, 'tiny').requirements).toEqual(['click==8.1']);
});

test('tasks in folders of one name are told apart by their paths', () => {
  const files = ['a/sums', 'b/sums', 'b/other'].map((root) => renamed(ARITHMETIC, (path) => `${root}/${path}`));
  expect(read(Object.assign({}, ...files)).tasks.map(({ name }) => name)).toEqual(['a/sums', 'other', 'b/sums']);
});

const SOLUTION = 'evaluation/running-total/solution';

test('solutions and graders get what they import of the shared requirements, but never a forbidden library', () => {
  const [{ packages, grader }] = read({
    ...LEDGER,
    'environment/requirements.txt':
      '# Tools.\npytest==8.4.1\ndeepdiff==8.6.1\nPyYAML==6.0.3  # for all\n-r more.txt\nnumpy==2.1.3\nscipy\nclick\ntomli\n',
    [`${SOLUTION}/no-library/total.py`]: 'import sys, yaml as y',
    'evaluation/running-total/workspace/helper.py': 'from tomli import loads',
    [GRADER]: 'import pytest, yaml, click\nimport numpy.linalg\nfrom deepdiff import DeepDiff',
  }).tasks[0].problems;
  expect(packages).toEqual(['PyYAML==6.0.3', 'tomli']);
  expect(grader).toEqual({ kind: 'pytest', requirements: ['deepdiff<9', 'numpy==2.1.3'] });
});

test('a reference lies where its solve.sh would put it, and a script that leaves the workspace is refused', () => {
  const withScript = (target: string) =>
    read({
      ...LEDGER,
      [`${SOLUTION}/click/total.py`]: undefined,
      [`${SOLUTION}/click/deep/total.py`]: 'import click',
      [`${SOLUTION}/click/solve.sh`]: `set -e\r\ncp "$(dirname "$0")/deep/total.py" ${target}\r\n`,
    });
  const [{ solutions }] = withScript('/workspace').tasks[0].problems;
  expect(solutions.get('click')).toEqual(new Map([['total.py', 'import click']]));
  expect(withScript('/workspace/../total.py').refused[0].reason).toContain('the path leaves the project');
});
