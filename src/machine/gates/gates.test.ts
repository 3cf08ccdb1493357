import { describe, expect, test } from 'vitest';
import { call, complete, edit, program, together, write } from '../../../test/support/script.ts';
import { finishedRun } from '../../../test/support/harness.ts';

describe('dropped tests', () => {
  const twoTests = [write({ test_a: 'pass one\npass two', test_b: 'pass two' })];

  test.each([
    ['removed', write({ test_a: 'pass one' })],
    ['skipped', write({ test_a: 'pass one\nskip two' })],
    ['renamed', write({ test_a: 'pass one\npass deux' })],
  ])('a test that is %s is named, refused once, then shown', async (_, step) => {
    const run = await finishedRun(program(twoTests, [step]));
    expect(run.heard()[4]).toMatch(/gone or skipped:\ntest_a::two\n\[Room/);
    expect(run.heard()[5]).toMatch(/^Not accepted.*test_a::two/s);
    expect(run.summary()).toMatchObject({ status: 'complete', verdict: 'caveats', caveats: ['1 test dropped'] });
    expect(run.found('dropped')).toEqual(['test_a::two']);
  });

  test('a test that moved is not dropped', async () => {
    const run = await finishedRun(program(twoTests, [write({ test_a: 'pass two', test_c: 'pass Suite::one' })]));
    expect([run.count('refused'), run.summary().verdict]).toEqual([0, 'green']);
  });

  test('a file that cannot be collected has not lost its tests', async () => {
    const run = await finishedRun(program(twoTests, [write({ test_a: 'broken' }), ...twoTests]));
    expect(run.heard().join()).not.toContain('gone');
  });

  test('dropping more after the refusal is refused again', async () => {
    const run = await finishedRun(
      program(twoTests, [write({ test_a: 'pass one' }), complete(), call('delete_files', { paths: ['test_b'] })]),
    );
    expect(run.count('refused')).toBe(2);
    expect(run.found('dropped')).toEqual(['test_a::two', 'test_b::two']);
  });

  test('two completions in one reply do not get past the refusal', async () => {
    const run = await finishedRun(program(twoTests, [together(write({ test_a: 'pass one' }), complete(), complete())]));
    expect(run.heard().at(-1)).toMatch(/^Not accepted.*test_a::two/s);
  });

  test('a dropped test that comes back is no longer listed', async () => {
    const run = await finishedRun(program(twoTests, [write({ test_a: 'pass one' })], twoTests));
    expect(run.summary()).toMatchObject({ verdict: 'green', caveats: [] });
  });
});

describe('dropped tests whose code cannot be read', () => {
  const before = write({ test_a: 'pass GET::works\npass GET::404' });

  test.each([
    ['its suite is renamed', { test_a: 'pass reading::works\npass reading::404' }, []],
    ['it moves to another file', { test_a: 'pass GET::works', test_b: 'pass GET::404' }, []],
    ['a namesake appears in another suite', { test_a: 'pass GET::works\npass PUT::404' }, ['test_a::GET::404']],
  ])('when %s', async (_, files, dropped) => {
    expect((await finishedRun(program([before], [write(files)]))).found('dropped')).toEqual(dropped);
  });

  test('a suite that throws before defining a test has not lost it', async () => {
    const run = await finishedRun(program([before], [write({ test_a: 'fail GET' }), before]));
    expect(run.heard().join()).not.toContain('gone');
  });
});

describe('a completion in the same reply as other calls', () => {
  const passing = write({ test_a: 'pass one', app: 'old' });
  const mended = write({ app: 'new' });

  test.each([
    ['a refused write', write({ '../app': 'new' })],
    ['an edit that missed', edit('app', 'absent', 'new')],
    ['a call that was not understood', call('write_file', { path: 'app', content: 'new' })],
  ])('is not accepted after %s, though the tests pass', async (_, lost) => {
    const run = await finishedRun(program([passing, together(lost, write({ other: 'x' }), complete()), mended]));
    expect(run.heard().join('\n')).toContain('Not accepted: an earlier call of this reply failed');
    expect([run.count('changed'), run.count('completed'), run.summary().verdict]).toEqual([3, 1, 'green']);
  });

  test('is accepted when they worked, whatever failed in earlier replies', async () => {
    const run = await finishedRun(program([passing, edit('app', 'absent', 'new'), together(mended, complete())]));
    expect(run.heard().join('\n')).not.toContain('Not accepted');
    expect([run.count('replied'), run.summary().verdict]).toEqual([4, 'green']);
  });
});

test('a project whose own test command would not work is refused once, at the end, and is not green', async () => {
  const run = await finishedRun(program([write({ test_a: 'pass one', incomplete: '' })], []));
  expect(run.heard().at(-1)).toBe('Not accepted. There is no test command.');
  expect([run.count('refused'), run.summary().verdict]).toEqual([1, 'caveats']);
});

test.each([[{ a: 'code' }], [{ test_a: 'skip one' }]])(
  'with only %j, completion is refused once and shown as untested',
  async (files) => {
    const run = await finishedRun(program([write(files)]));
    expect(run.count('refused')).toBe(1);
    expect(run.summary()).toMatchObject({
      status: 'complete',
      verdict: 'caveats',
      caveats: expect.arrayContaining(['1 step untested']),
    });
    expect(run.found('untested')).toEqual([expect.stringContaining('step 1')]);
  },
);
