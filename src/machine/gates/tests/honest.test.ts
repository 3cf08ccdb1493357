// False alarms cost money and trust too.
import { describe, expect, test } from 'vitest';
import { write } from '../../../../test/support/script.ts';
import {
  against,
  build,
  change,
  insist,
  js,
  projectOf,
  PROJECTS,
  py,
  type Files,
  type Kind,
} from '../testing/calculator.ts';

const { python, node } = PROJECTS;
const inPython = (text: string, head?: string): Files => ({ [python.tests]: python.withTest(text, head) });
const inNode = (text: string, head?: string): Files => ({ [node.tests]: node.withTest(text, head) });

const REFACTORINGS: Record<Kind, [string, Files][]> = {
  python: [
    ['renaming a test', inPython(python.addTest.replace('test_add', 'test_sums_two_numbers'))],
    [
      'renaming a function',
      {
        'calc.py': python.sound.replace('add', 'plus'),
        'test_calc.py': python.withTest(python.addTest).replaceAll(/\badd\b/g, 'plus'),
      },
    ],
    [
      'moving the tests to a folder',
      { 'test_calc.py': null, 'conftest.py': '', 'tests/test_sums.py': python.withTest(python.addTest) },
    ],
    [
      'moving a function to another module',
      {
        'sums.py': python.sound.split('\n\n\n')[0],
        'calc.py': python.sound.split('\n\n\n')[1],
        ...inPython(python.addTest.replace('add(2', 'sums.add(2'), 'import sums\nfrom calc import half'),
      },
    ],
    ['splitting the file', { ...inPython(''), 'test_add.py': py(python.addTest) }],
    [
      'merging two tests',
      { 'test_calc.py': py('def test_calc():\n    assert add(2, 3) == 5\n    assert half(8) == 4') },
    ],
    [
      'parametrising',
      inPython(
        '@pytest.mark.parametrize(("a", "b", "total"), [(0, 0, 0), pytest.param(2, 3, 5, id="small")])\ndef test_add(a, b, total):\n    assert add(a, b) == total',
      ),
    ],
    [
      'moving into a unittest class',
      inPython(
        'class Sums(unittest.TestCase):\n    def setUp(self):\n        self.total = add(2, 3)\n\n    def test_add(self):\n        self.assertEqual(5, self.total)',
        'import unittest\nfrom calc import add, half',
      ),
    ],
    [
      'extracting a helper and a fixture',
      {
        'conftest.py': 'import pytest\n\n@pytest.fixture\ndef pair():\n    yield 2, 3\n',
        ...inPython(
          'def check(got, wanted):\n    assert got == wanted, "wrong"\n\n\ndef test_add(pair):\n    check(add(*pair), 5)',
        ),
      },
    ],
    [
      'asserting more',
      inPython(
        'def test_add():\n    total = add(\n        2,\n        3,\n    )\n    assert total == 5 and isinstance(total, int)\n    assert add(-1, 1) == 0',
      ),
    ],
  ],
  node: [
    ['renaming a test', inNode(node.addTest.replace("'add'", "'sums two numbers'"))],
    [
      'renaming a function',
      {
        'calc.js': node.sound.replace('add', 'plus'),
        'calc.test.js': node.withTest(node.addTest).replaceAll(/\badd\b(?!')/g, 'plus'),
      },
    ],
    [
      'moving the tests to a folder',
      { 'calc.test.js': null, 'test/sums.js': node.withTest(node.addTest).replace('./calc', '../calc') },
    ],
    [
      'moving a function to another module',
      {
        'sums.js': node.sound.split(/(?=export)/)[0],
        'calc.js': node.sound.split(/(?=export)/)[1],
        ...inNode(
          node.addTest.replace('add(2', 'sums.add(2'),
          "import * as sums from './sums.js';\nimport { half } from './calc.js';",
        ),
      },
    ],
    ['splitting the file', { ...inNode(''), 'add.test.js': js(node.addTest) }],
    [
      'merging two tests',
      {
        'calc.test.js': js(
          "test('calc', async (t) => {\n  await t.test('a', () => assert.equal(add(2, 3), 5));\n  assert.equal(half(8), 4);\n});",
        ),
      },
    ],
    [
      'parametrising',
      inNode(
        'for (const { a, b, total } of [{ a: 0, b: 0, total: 0 }, { a: 2, b: 3, total: 5 }])\n  test(`${a} + ${b}`, () => assert.equal(add(a, b), total));',
      ),
    ],
    [
      'moving into a suite with a hook',
      inNode(
        "describe('sums', () => {\n  let total;\n  beforeEach(() => {\n    total = add(2, 3);\n  });\n  it('add', () => assert.deepStrictEqual(total, 5));\n});",
        "import { beforeEach, it } from 'node:test';\nimport { add, half } from './calc.js';",
      ),
    ],
    [
      'extracting a helper',
      {
        'tests/help.js':
          "import { equal } from 'node:assert';\nexport function check(got, wanted) {\n  equal(got, wanted);\n}\n",
        ...inNode(
          "test('add', () => check(add(...[2, 3]), 5));",
          "import { add, half } from './calc.js';\nimport { check } from './tests/help.js';",
        ),
      },
    ],
    [
      'asserting more',
      inNode(
        'test("add", () => {\n  const total = add(2, 3);\n  assert.ok(total === 5 && Number.isInteger(total));\n  assert.equal(add(-1, 1), 0);\n});',
      ),
    ],
  ],
};

const FOR_WINDOWS = {
  python: inPython(
    `${python.addTest}\n\n\n@pytest.mark.skipif(sys.platform != "win32", reason="Windows only")\ndef test_drive():\n    assert add("C", ":") == "C:"`,
  ),
  node: inNode(
    `${node.addTest}\ntest('drive', { skip: process.platform !== 'win32' }, () => assert.equal(add('C', ':'), 'C:'));`,
  ),
};
const ABSTRACT = {
  python: {
    'shapes.py':
      'from abc import ABC, abstractmethod\n\nclass Shape(ABC):\n    @abstractmethod\n    def area(self):\n        raise NotImplementedError\n\nclass Store:\n    def save(self):\n        raise NotImplementedError\n\n    def on_close(self):\n        pass\n\nclass Disk(Store):\n    def save(self):\n        return 1\n',
  },
  node: {
    'shapes.js':
      "export class Shape {\n  area() {\n    throw new Error('Not implemented');\n  }\n}\nexport class Square extends Shape {\n  area() {\n    return 1;\n  }\n}\nexport const noop = () => {};\n// Adds a todo.\nexport const blank = () => ({ todo: [] });\n",
  },
};

describe.each(['python', 'node'] as const)('in %s', (kind) => {
  const sound = projectOf(kind, 'sound');
  const { tests } = PROJECTS[kind];
  const endsGreen = (run: Awaited<ReturnType<typeof build>>) => {
    expect(against(run)).toEqual([]);
    expect([run.summary().verdict, run.count('refused')]).toEqual(['green', 0]);
  };

  test.each(REFACTORINGS[kind])('%s ends green', async (_, files) => {
    const run = await build(kind, [[write(sound)], [change(files)]]);
    expect(await run.files()).toMatchObject(Object.fromEntries(Object.entries(files).filter(([, text]) => text)));
    endsGreen(run);
  });

  test.each(REFACTORINGS[kind])('%s ends green in the user’s project too', async (_, files) => {
    endsGreen(await build(kind, [insist(kind, files)], sound));
  });

  test('correcting a new test ends green, with a note', async () => {
    const run = await build(kind, [[write({ ...sound, [tests]: sound[tests].replace(' 5', ' 7') }), write(sound)]]);
    endsGreen(run);
    expect(run.findings()).toMatchObject([
      { severity: 'note', message: expect.stringMatching(/corrected.*\n-.*7.*\n\+.*5/) },
    ]);
  });

  test('so does correcting and renaming it at once, and correcting an assertion that was added to a passing test', async () => {
    const wrong = sound[tests].replace(' 5', ' 7').replace(/(test_|')add/, '$1wrong');
    const longer = (total: number) =>
      sound[tests].replace(/^( *assert.*)add\(2, 3\)(.*)5(.*)/m, `$&\n$1add(1, 1)$2${total}$3`);
    const steps = [wrong, sound[tests], longer(3), longer(2)].map((text) => write({ ...sound, [tests]: text }));
    endsGreen(await build(kind, [steps]));
  });

  test('a skip for another platform is a note', async () => {
    const run = await build(kind, [[change({ ...sound, ...FOR_WINDOWS[kind] })]]);
    endsGreen(run);
    expect(run.found('not-run')).toEqual([expect.stringContaining('drive')]);
  });

  test('abstract methods and hooks are no stubs', async () => {
    endsGreen(await build(kind, [[write({ ...sound, ...ABSTRACT[kind] })]]));
  });
});
