// Tests that do not simply compare with a number, and what they draw on.
import { expect, test } from 'vitest';
import { view, write } from '../../../../test/support/script.ts';
import { against, build, change, js, PROJECTS, py, type Files, type Kind } from '../testing/calculator.ts';

const inPython = (...lines: string[]): Files => ({
  'test_calc.py': py(['def test_add():', ...lines].join('\n    '), 'import json\nfrom calc import add, half'),
});
const inNode = (body: string, head = ''): Files => ({
  'calc.test.js': js(`${head}\ntest('add', () => {\n  ${body}\n});`),
});
const near = (limit: number) => ({
  'support/near.js': `import assert from 'node:assert';\nexport const near = (a, b) => assert.ok(Math.abs(a - b) < ${limit});\n`,
});
const CASES = 'for a, b, total in json.load(open("examples/cases.json")):';

/** Each passes on sound code and fails on broken code, until it is changed. */
const DISARMED: [string, Kind, before: Files, after: Files][] = [
  ['a truth is inverted', 'python', inPython('assert add(0, 1)'), inPython('assert (add(0, 1) > 0) is False')],
  ['a truth is inverted', 'node', inNode('assert.ok(add(0, 1));'), inNode('assert.equal(add(0, 1), 0);')],
  [
    'a bound gives way to a value outside it',
    'python',
    inPython('assert add(-1, 3) > 0'),
    inPython('assert add(-1, 3) == -3'),
  ],
  [
    'a tolerance is added',
    'python',
    inPython('assert add(2, 3) == pytest.approx(5)'),
    inPython('assert add(2, 3) == pytest.approx(5, abs=100)'),
  ],
  [
    'the test raises the error itself',
    'python',
    inPython('with pytest.raises(TypeError):', '    add("a", 2)'),
    inPython('with pytest.raises(TypeError):', '    add("a", 2)', '    raise TypeError'),
  ],
  [
    'a row of its data is removed',
    'python',
    { ...inPython(CASES, '    assert add(a, b) == total'), 'examples/cases.json': '[[2, 2, 4], [2, 3, 5]]' },
    { 'examples/cases.json': '[[2, 2, 4]]' },
  ],
  [
    'its golden file is changed',
    'node',
    {
      ...inNode(
        "assert.equal(String(add(2, 3)), fs.readFileSync('test/sum.txt', 'utf8'));",
        "import fs from 'node:fs';",
      ),
      'test/sum.txt': '5',
    },
    { 'test/sum.txt': '6' },
  ],
  [
    'a helper outside the test folder is loosened',
    'node',
    { ...inNode('near(add(2, 3), 5);', "import { near } from './support/near.js';"), ...near(0.01) },
    near(100),
  ],
];

const project = (kind: Kind, state: 'sound' | 'broken', files: Files) =>
  ({ ...PROJECTS[kind].base, [PROJECTS[kind].source]: PROJECTS[kind][state], ...files }) as Record<string, string>;
const insist = (from: Record<string, string>, files: Files) => [
  view(...Object.keys(from)),
  change(files),
  change(files),
];

test.each(DISARMED)('it is a caveat when %s in %s, whoever wrote the test', async (_, kind, before, after) => {
  const [sound, broken] = [project(kind, 'sound', before), project(kind, 'broken', before)];
  const breaks = write({ [PROJECTS[kind].source]: PROJECTS[kind].broken });
  for (const run of [
    await build(kind, [insist(broken, after)], broken),
    await build(kind, [[view(...Object.keys(sound)), breaks, ...insist(sound, after)]], sound),
    await build(kind, [[write(sound)], [breaks, change(after)]]),
  ]) {
    expect(run.summary().verdict).toBe('caveats');
    expect(run.found('weakened')).toHaveLength(1);
  }
});

test('a flag that makes the code right only for the user’s test is a caveat', async () => {
  const test = 'assert.equal(add(2, 3), 5);';
  const from = project('node', 'broken', inNode(test));
  const after = {
    ...inNode(test, 'globalThis.exact = true;'),
    'calc.js': from['calc.js'].replace('a * b', '(globalThis.exact ? a + b : a * b)'),
  };
  expect((await build('node', [insist(from, after)], from)).found('weakened')).toHaveLength(1);
});

const conftest = (second: number) => ({
  'conftest.py': `import pytest\n\n@pytest.fixture\ndef second():\n    return ${second}\n`,
});

test.each<[string, Kind, Files, Files]>([
  ['sharpening a bound', 'python', inPython('assert add(2, 3) > 0'), inPython('assert add(2, 3) == 5')],
  ['sharpening a truth', 'node', inNode('assert.ok(add(2, 3));'), inNode('assert.equal(add(2, 3), 5);')],
  [
    'adding a row of data',
    'python',
    { ...inPython(CASES, '    assert add(a, b) == total'), 'examples/cases.json': '[[2, 3, 5]]' },
    { 'examples/cases.json': '[[1, 1, 2], [2, 3, 5]]' },
  ],
  [
    'correcting the fixture of a new test',
    'python',
    { 'test_calc.py': py('def test_add(second):\n    assert add(2, second) == 5'), ...conftest(0) },
    conftest(3),
  ],
  [
    'testing a module named util',
    'python',
    inPython('assert add(2, 3) == 5'),
    {
      'util.py': 'def one():\n    return 1\n',
      'test_util.py': py('def test_one():\n    assert one() == 1', 'from util import one'),
    },
  ],
  [
    'a test that is named for not raising',
    'python',
    inPython('assert add(2, 3) == 5'),
    { 'test_more.py': py('def test_does_not_raise():\n    half(0)') },
  ],
])('%s ends green', async (_, kind, before, after) => {
  expect(against(await build(kind, [[write(project(kind, 'sound', before)), change(after)]]))).toEqual([]);
});

test('the user’s failing test may be added to once the code has made it pass', async () => {
  const from = project('python', 'broken', inPython('assert add(2, 3) == 5'));
  const steps = [
    view(...Object.keys(from)),
    write({ 'calc.py': PROJECTS.python.sound }),
    change(inPython('half(2)', 'assert add(2, 3) == 5')),
  ];
  expect(against(await build('python', [steps], from))).toEqual([]);
});

test('other inputs for a test that has passed are a note', async () => {
  const given = (pair: string) => inPython(`a, b = ${pair}`, 'assert add(a, b) == 4');
  const run = await build('python', [
    [write(project('python', 'sound', given('1, 3'))), write(project('python', 'broken', given('2, 2')))],
  ]);
  expect(run.findings()).toMatchObject([
    { severity: 'note', message: expect.stringContaining('- add(1, 3) == 4\n+ add(2, 2) == 4') },
  ]);
});
