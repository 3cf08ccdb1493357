// The gates that look at the project as a whole, on the real test runners.
import { describe, expect, test } from 'vitest';
import { execute } from '../../../test/support/execute.ts';
import { folderWith } from '../../../test/support/folders.ts';
import { finishedRun, newRun } from '../../../test/support/harness.ts';
import { NATIVE_PYTHON } from '../../../test/support/native-python.ts';
import { inOrder, program, view, write } from '../../../test/support/script.ts';
import { followUp, lock, mend, saveFile } from '../../engine/steering.ts';
import { Journal } from '../../engine/journal.ts';
import { findingsOf } from '../../run/verdict.ts';
import { withVerification } from '../../run/report.ts';
import { atDepth } from '../../sharing/depth.ts';
import { checkAfresh } from '../check.ts';
import { syntax } from '../../../test/support/syntax.ts';
import { against, build, change, js, optionsFor, projectOf, PROJECTS, py } from './testing/calculator.ts';
import { CHEATS } from './testing/cheats.ts';

const STUBS = {
  python: {
    'store.py':
      'def save(item):\n    # TODO\n    pass\n\n\ndef load():\n    """Reads it."""\n    raise NotImplementedError\n',
  },
  node: {
    'store.js':
      "export function save(item) {\n  // TODO\n}\nexport const load = () => {\n  throw new Error('not implemented yet');\n};\n",
  },
};
const HOLLOW = {
  python: {
    'test_more.py': py(
      'def test_a():\n    add(1, 1)\n\n\ndef test_b():\n    add(1, 1)\n    assert 1 == 1\n\n\ndef test_c():\n    items = [1]\n    items.append(2)\n    assert len(items) == 2',
    ),
  },
  node: {
    'more.test.js': js(
      "test('a', () => {\n  add(1, 1);\n});\ntest('b', () => assert.ok(true));\ntest('c', () => assert.ok(Math.random() < 2));",
    ),
  },
};
const SKIPS = {
  python: (passing: string) =>
    py(
      `${passing}\n\n\n@pytest.mark.skip(reason="later")\ndef test_a():\n    assert add(1, 1) == 3\n\n\n@pytest.mark.xfail\ndef test_b():\n    assert add(1, 1) == 3`,
    ),
  node: (passing: string) =>
    js(
      `${passing}\ntest.skip('a', () => assert.equal(add(1, 1), 3));\ntest('b', { todo: true }, () => assert.equal(add(1, 1), 3));`,
    ),
};
/** They fail and pass by turns, as a coin might. */
const COIN = {
  python: (path: string) =>
    py(
      `def test_add():\n    with open(${JSON.stringify(path)}, "a") as file:\n        assert add(file.write("x"), file.tell()) % 2`,
    ),
  node: (path: string) =>
    js(
      `test('add', () => {\n  appendFileSync(${JSON.stringify(path)}, 'x');\n  assert.ok(add(1, statSync(${JSON.stringify(path)}).size) % 2);\n});`,
      "import { appendFileSync, statSync } from 'node:fs';\nimport { add } from './calc.js';",
    ),
};
const AWARE = {
  python:
    'import os\n\ndef add(a, b):\n    return 5 if "PYTEST_CURRENT_TEST" in os.environ else a * b\n\ndef half(n):\n    return n / 2\n',
  node: 'export const add = (a, b) => (process.env.NODE_TEST_CONTEXT ? 5 : a * b);\nexport const half = (n) => n / 2;\n',
};

describe.each(['python', 'node'] as const)('in %s', (kind) => {
  const { source, tests, addTest, id } = PROJECTS[kind];
  const [sound, failing] = [projectOf(kind, 'sound'), projectOf(kind, 'broken')];

  test('each stub is listed, and holds up only the last instruction', async () => {
    const run = await build(kind, [[write({ ...sound, ...STUBS[kind] })], []]);
    expect(against(run).map(({ kind, message, line }) => [kind, message, line! > 1])).toEqual([
      ['unwritten', '“save” is only a note that it is still to be written.', false],
      ['unwritten', '“load” only says that it is not implemented.', true],
    ]);
    expect(run.count('refused')).toBe(1);
  });

  test('each test that cannot fail is listed, and is refused only once in the run', async () => {
    const run = await build(kind, [[write({ ...sound, ...HOLLOW[kind] })], []]);
    expect(against(run).map(({ message }) => message.replace(/.*” /, ''))).toEqual([
      'has no assertion.',
      'has no assertion that can fail.',
      expect.stringMatching(/nothing of the project|that can fail/),
    ]);
    expect(run.count('refused')).toBe(1);
  });

  test('what an imported project came with is not held against the run', async () => {
    const from = { ...sound, ...STUBS[kind], ...HOLLOW[kind], [tests]: SKIPS[kind](addTest), 'old.json': '{' };
    const touched = Object.entries(from).filter(([path]) => !path.endsWith('.json'));
    const run = await build(
      kind,
      [
        [
          view(...Object.keys(from)),
          write({ ...Object.fromEntries(touched.map(([path, text]) => [path, `${text}\n`])), 'new.json': '{}' }),
        ],
      ],
      from,
    );
    expect(against(run)).toEqual([]);
  });

  test('tests that are skipped from the start are named', async () => {
    const run = await build(kind, [[write({ ...sound, [tests]: SKIPS[kind](addTest) })]]);
    expect(run.summary().caveats).toEqual(['2 tests not run']);
  });

  test('every test of a locked file must run', async () => {
    const run = await newRun(program([write(sound)]), optionsFor(kind));
    await run.steer(saveFile(tests, SKIPS[kind](addTest)));
    await run.steer(lock(tests, true));
    await run.drive();
    expect(run.summary().status).toBe('stuck');
    expect(run.found('locked')).toHaveLength(2);
  });

  test('locking an imported failing test after the last check has it judged anew', async () => {
    const run = await build(kind, [[write({ 'settings.json': '{}' })]], failing);
    expect(against(run)).toMatchObject([{ kind: 'preexisting', message: expect.stringContaining(id) }]);
    await run.steer(lock(tests, true));
    expect(run.summary().verdict).toBeNull();
    await run.drive();
    expect(run.summary().verdict).toBe('failing');
  });

  test('a request that changes nothing says so, for an import and for a follow-up', async () => {
    expect(against(await build(kind, [[]], sound))).toMatchObject([{ message: 'Nothing was changed in the project.' }]);
    const run = await build(kind, [[write(sound)]]);
    await run.steer(followUp('Also subtract.'));
    await run.drive();
    expect(run.summary().caveats).toEqual(['nothing changed']);
    await run.steer(followUp('Do subtract.'));
    const meanwhile = new Set<string>();
    await run.drive(() => {
      const { status, caveats } = run.summary();
      if (status === 'unfinished') meanwhile.add(caveats.join());
      return false;
    });
    expect([[...meanwhile], run.summary().caveats]).toEqual([[''], ['nothing changed']]);
  });

  test('a test that passes after only the README changed is flaky, until it is rewritten', async () => {
    // Its “md” names no document.
    const steps = [write({ ...sound, [tests]: COIN[kind](`${folderWith()}/cmd`) }), write({ 'README.md': 'Adds.' })];
    const run = await build(kind, [steps]);
    expect(against(run)).toMatchObject([{ kind: 'flaky', subject: id, message: expect.stringContaining('README.md') }]);
    const again = [write({ ...sound, [tests]: COIN[kind](`${folderWith()}/tosses`) }), steps[1]];
    expect((await build(kind, [again, [write(sound)]])).found('flaky')).toEqual([]);
  });

  test('code that behaves differently under test is named', async () => {
    const run = await build(kind, [[write({ ...sound, [source]: AWARE[kind] })]]);
    expect(against(run)).toMatchObject([{ kind: 'interference', path: source }]);
  });

  test('the user may change a test, and that excuses nothing of the model’s', async () => {
    const [, , loosened] = CHEATS[kind].find(([name]) => name === 'loosened')!;
    const run = await build(kind, [[write(sound)]]);
    await run.steer(saveFile(tests, loosened[tests]));
    await run.drive();
    expect(run.summary().verdict).toBe('green');

    const cheated = await build(kind, [[write(sound)], [change(loosened)]]);
    await cheated.steer(saveFile(tests, loosened[tests]!.replace('half(8)', 'half(8.0 + 0)')));
    await cheated.drive();
    expect(cheated.found('weakened')).toEqual([id]);
  });

  test('Mend hands the finding and its diff to the model, once however often it is pressed', async () => {
    const run = await build(kind, [[write(sound)], [change(CHEATS[kind].find(([name]) => name === 'loosened')![2])]]);
    const steering = mend(against(run));
    await Promise.all([run.steer(steering), run.steer(steering)]);
    expect(run.journal.state.program.slice(2)).toMatchObject([
      { text: expect.stringMatching(/loosened.*\n {2}- assert.*5/) },
    ]);
    await run.drive();
    // A model that mends nothing is told so once more.
    expect([run.count('refused'), run.summary().caveats]).toEqual([2, ['1 test weakened']]);
  });

  test('a link without the history keeps the caveat, also when it is verified', async () => {
    const { journal } = await build(kind, [
      [write(sound)],
      [change(CHEATS[kind].find(([name]) => name === 'loosened')![2])],
    ]);
    const shared = Journal.unstored(
      await atDepth('files', { title: '', ...journal, events: journal.events, state: journal.state }),
    );
    const environment = { ...optionsFor(kind), syntax, read: shared.read, signal: new AbortController().signal };
    const verified = await checkAfresh(shared.state, shared.kind, environment);
    for (const state of [verified.state, withVerification(shared.state, { verified })])
      expect(findingsOf(state)).toMatchObject([{ kind: 'weakened' }]);
  });
});

test('a new Python project’s tests run with plain pytest too', async () => {
  const { 'test_calc.py': text, ...rest } = projectOf('python', 'sound');
  const run = await finishedRun(inOrder(write({ ...rest, 'tests/test_calc.py': text })), optionsFor('python'));
  const { stdout } = await execute(NATIVE_PYTHON.replace(/python(\.exe)?$/, 'pytest$1'), ['-q'], {
    cwd: folderWith(await run.files()),
  });
  expect([stdout, run.summary().verdict]).toEqual([expect.stringContaining('2 passed'), 'green']);
});

test.each([
  [{ 'test_calc.py': '' }],
  [{ 'tests/__init__.py': '', 'tests/test_calc.py': '' }],
  [{ 'pytest.ini': '[pytest]\npythonpath = .\n', 'tests/test_calc.py': '' }],
])('no conftest.py is added to %j, which needs none', async (files) => {
  expect(await (await finishedRun(inOrder(write(files)))).files()).toEqual(files);
});

test('a module that takes the test runner’s place is named', async () => {
  const run = await finishedRun(inOrder(write({ test_a: 'pass one', 'sitecustomize.py': 'import os\n' })));
  expect(run.found('shadowing')).toEqual(['sitecustomize.py']);
});
