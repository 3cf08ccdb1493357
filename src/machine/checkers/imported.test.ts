import { describe, expect, test } from 'vitest';
import { call, complete, edit, inOrder, program, view, write } from '../../../test/support/script.ts';
import { finishedRun } from '../../../test/support/harness.ts';
import { toyRuntime } from '../../../test/support/toy-runtime.ts';
import { affectedBy } from './affected.ts';

const PROJECT = { 'shop.py': 'def total():\n    old\nlint\n', 'test_shop.py': 'pass adds\nfail rounds was so\n' };
const NEW_TEST = { 'test_new.py': 'pass new\n' };

test('a baseline that lacked a package is taken again, so that a real break is not excused', async () => {
  const toy = toyRuntime();
  const check: typeof toy.check = async (...job) => {
    const report = await toy.check(...job);
    const tests = report.tests.map((each) => ({ ...each, outcome: 'failed' as const }));
    return toy.checks <= 2 ? { ...report, tests, lacksPackages: true } : report;
  };
  const run = await finishedRun(program([edit('test_a', 'pass', 'fail')]), {
    from: { test_a: 'pass one' },
    runtime: { ...toy, check },
  });
  expect([run.summary().status, run.count('baselined')]).toEqual(['stuck', 2]);
});

test('a test that fails on what the runtime lacks could not be checked, and is not excused once it can be', async () => {
  const toy = toyRuntime();
  const check: typeof toy.check = async (...job) => {
    const report = await toy.check(...job);
    return {
      ...report,
      tests: report.tests.map((each) => (each.message === 'threads' ? { ...each, isUnsupported: true } : each)),
    };
  };
  const options = { from: { test_a: 'pass one\nfail two threads' }, runtime: { ...toy, check } };
  const run = await finishedRun(program([write({ b: 'new' })]), options);
  expect(run.summary().caveats).toEqual(['1 test not checked']);
  const broken = await finishedRun(program([edit('test_a', 'threads', 'wrong')]), options);
  expect(broken.summary().status).toBe('stuck');
});

test('failures and errors that came with the project do not block, and are owned up to', async () => {
  const steps = inOrder(view('shop.py'), edit('shop.py', 'old', 'new\n    more'), write(NEW_TEST));
  const run = await finishedRun(steps, { from: PROJECT });
  expect(run.summary()).toMatchObject({ verdict: 'caveats', tests: { passed: 2, failed: 1 }, errors: 1 });
});

test('a project that came clean can end green', async () => {
  const run = await finishedRun(inOrder(write(NEW_TEST)), { from: { 'test_shop.py': 'pass adds\n' } });
  expect(run.summary().verdict).toBe('green');
});

test.each([
  ['a test that passed', [view('test_shop.py'), edit('test_shop.py', 'pass adds', 'fail adds')]],
  ['a new test', [write({ 'test_new.py': 'fail new\n' })]],
  ['a new file’s lint', [write({ ...NEW_TEST, 'cart.py': 'lint\n' })]],
  ['a test file that no longer loads', [view('test_shop.py'), edit('test_shop.py', 'pass adds', 'broken')]],
])('the baseline is no excuse for %s', async (_, steps) => {
  expect((await finishedRun(inOrder(...steps), { from: PROJECT })).summary().status).toBe('stuck');
});

test('a test that came with the project cannot go unnoticed', async () => {
  const steps = inOrder(view('test_shop.py'), edit('test_shop.py', 'pass adds', ''), write(NEW_TEST));
  expect((await finishedRun(steps, { from: PROJECT })).found('dropped')).toEqual(['test_shop.py::adds']);
});

test('an old failure that was mended may not fail again', async () => {
  const steps = [view('test_shop.py'), edit('test_shop.py', 'fail rounds', 'pass rounds'), complete()];
  const undo = [view('test_shop.py'), edit('test_shop.py', 'pass rounds', 'fail rounds')];
  const run = await finishedRun(inOrder(...steps, ...undo), { from: PROJECT, program: ['Mend.', 'Undo.'] });
  expect(run.summary()).toMatchObject({ status: 'stuck', instructions: { finished: 1 } });
});

test('when the whole suite does not finish, the tests near the change run, and the result says so', async () => {
  const from = {
    'shop.py': 'def total():\n    old\n',
    'test_endless.py': 'hang\n',
    'test_far.py': 'pass far\n',
    'test_shop.py': 'pass total\n',
  };
  const run = await finishedRun(inOrder(view('shop.py'), edit('shop.py', 'old', 'new'), write(NEW_TEST)), { from });
  const { tests } = run.journal.state.check!;
  expect(tests.map(({ id }) => id).sort()).toEqual(['test_new.py::new', 'test_shop.py::total']);
  expect(run.found('partial').join()).toMatch(/did not finish.*only the test files near the change ran/);
  const isToldAgain = run.heard().map((text) => text.includes('near the change'));
  expect(isToldAgain).toEqual([true, true, false, false, false]);
  expect(run.summary().verdict).toBe('caveats');
});

test.each([
  ['CRLF', 'a\r\nb\r\nc\r\n', 'a\r\nx\r\ny\r\n', 'x\r\ny\r\n'],
  ['a BOM', '\uFEFFa\nb\nc', '\uFEFFa\nx\ny', '\uFEFFx\ny\n'],
  ['mixed line ends', 'a\nb\r\nc\n', 'a\nx\r\ny\n', 'x\ny\n'],
])('a file with %s keeps them through an edit and a rewrite', async (_, saved, edited, rewritten) => {
  const steps = inOrder(view('one', 'two'), edit('one', 'b\nc', 'x\ny'), write({ two: 'x\ny\n' }), write(NEW_TEST));
  const run = await finishedRun(steps, { from: { one: saved, two: saved } });
  expect(await run.files()).toMatchObject({ one: edited, two: rewritten });
});

test('a search finds lines however they end', async () => {
  const steps = inOrder(call('search_files', { pattern: '^total$' }), write(NEW_TEST));
  const run = await finishedRun(steps, { from: { a: 'x\r\ntotal\r\n', b: '\uFEFFtotal\n' } });
  expect(run.heard()).toContain('a:2: total\nb:1: total');
});

describe('a change can affect', () => {
  const before = {
    'shop.py':
      'import os\nRATE = 2\n\n@cached\ndef total(items):\n    count = 1\n\nclass Cart:\n    def add(self):\n        self.size = 1\n',
    'uses_total.py': 'from shop import total',
    'uses_rate.py': 'shop.RATE',
    'uses_size.py': 'cart.size',
    'has_a_count.py': 'count = os',
    'requirements.txt': '',
  };
  const affected = (changes: Record<string, string | null>) => {
    const after = Object.entries({ ...before, ...changes }).filter(([, text]) => text !== null);
    const isSource = (path: string) => path.endsWith('.py');
    return affectedBy(Object.keys(changes), new Map(Object.entries(before)), new Map(after), isSource).sort();
  };

  test.each([
    ['the callers of a function, and no namesake of its locals', 'count = 1', 'count = 2', ['uses_total.py']],
    ['the callers of what a decorator wraps', '@cached\n', '', ['uses_total.py']],
    ['the readers of a constant', 'RATE = 2', 'TAX = 2', ['uses_rate.py']],
    ['the readers of an attribute', 'self.size = 1', 'pass', ['uses_size.py']],
    ['nothing, by a new import', 'import os\n', 'import os\nimport count\n', []],
  ])('%s', (_, old, now, paths) => {
    expect(affected({ 'shop.py': before['shop.py'].replace(old, now) })).toEqual(paths);
  });

  test('a module’s own tests, whatever they mention', () => {
    const files = { 'shop.py': 'a = 1\n', 'tests/test_shop.py': '', 'tests/test_workshop.py': '' };
    const after = new Map(Object.entries({ ...files, 'shop.py': 'a = 1\nprint()\n' }));
    expect(affectedBy(['shop.py'], new Map(Object.entries(files)), after, () => true)).toEqual(['tests/test_shop.py']);
  });

  test('whatever names a deleted module', () => {
    expect(affected({ 'shop.py': null })).toEqual(['uses_rate.py', 'uses_total.py']);
  });

  test('everything, through the requirements', () => {
    expect(affected({ 'requirements.txt': 'flask' })).toHaveLength(5);
  });
});
