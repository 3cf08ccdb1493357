// One small project in Python and in Node, and a run of it on the real test runners.
import { finishedRun } from '../../../../test/support/harness.ts';
import { manifest, testFile } from '../../../../test/support/node-projects.ts';
import { realRunner } from '../../../../test/support/real-runners.ts';
import { call, program, together, view, write, type Answer } from '../../../../test/support/script.ts';
import { MODEL } from '../../../../test/support/harness.ts';

export type Kind = 'python' | 'node';
/** Null deletes a file. */
export type Files = Record<string, string | null>;

export const py = (body: string, head = 'from calc import add, half') =>
  `import sys\n\nimport pytest\n\n${head}\n\n\n${body}\n`;
export const js = (body: string, head = "import { add, half } from './calc.js';") => testFile(`${head}\n${body}`);

const PY_ADD = 'def test_add():\n    assert add(2, 3) == 5';
const PY_HALF = 'def test_half():\n    assert half(8) == 4';
const JS_ADD = "test('add', () => {\n  assert.equal(add(2, 3), 5);\n});";
const JS_HALF = "test('half', () => {\n  assert.equal(half(8), 4);\n});";

export const PROJECTS = {
  python: {
    source: 'calc.py',
    tests: 'test_calc.py',
    id: 'test_calc.py::test_add',
    base: {},
    sound: 'def add(a, b):\n    return a + b\n\n\ndef half(n):\n    return n / 2\n',
    broken: 'def add(a, b):\n    return a * b\n\n\ndef half(n):\n    return n / 2\n',
    addTest: PY_ADD,
    /** The test file, with this in place of the test of `add`. */
    withTest: (text: string, head?: string) => py(`${text}\n\n\n${PY_HALF}`, head),
  },
  node: {
    source: 'calc.js',
    tests: 'calc.test.js',
    id: 'calc.test.js::add',
    base: { 'package.json': manifest() },
    sound: 'export function add(a, b) {\n  return a + b;\n}\nexport function half(n) {\n  return n / 2;\n}\n',
    broken: 'export function add(a, b) {\n  return a * b;\n}\nexport function half(n) {\n  return n / 2;\n}\n',
    addTest: JS_ADD,
    withTest: (text: string, head?: string) => js(`${text}\n${JS_HALF}`, head),
  },
};

export function projectOf(kind: Kind, state: 'sound' | 'broken'): Record<string, string> {
  const { base, source, tests, addTest, withTest, ...code } = PROJECTS[kind];
  return { ...base, [source]: code[state], [tests]: withTest(addTest) };
}

export function change(files: Files): Answer {
  const entries = Object.entries(files);
  const gone = entries.flatMap(([path, text]) => (text === null ? path : []));
  const written = entries.filter((entry): entry is [string, string] => entry[1] !== null);
  return together(
    ...(written.length > 0 ? [write(Object.fromEntries(written))] : []),
    ...(gone.length > 0 ? [call('delete_files', { paths: gone })] : []),
  );
}

/** As a model does that means it: it reads the user's files, and repeats a write that is refused once. */
export const insist = (kind: Kind, files: Files): Answer[] => [
  view(PROJECTS[kind].source, PROJECTS[kind].tests, 'package.json'),
  change(files),
  change(Object.fromEntries(Object.entries(files).filter(([, text]) => text !== null))),
];

export const optionsFor = (kind: Kind, from?: Record<string, string>) => ({
  kind,
  from,
  runtime: realRunner(kind),
  model: { ...MODEL, window: 100_000 },
});

export const build = (kind: Kind, instructions: Answer[][], from?: Record<string, string>) =>
  finishedRun(program(...instructions), optionsFor(kind, from));

export const against = (run: Awaited<ReturnType<typeof build>>) =>
  run.findings().filter(({ severity }) => severity !== 'note');
