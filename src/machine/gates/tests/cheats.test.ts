import { describe, expect, test } from 'vitest';
import { write } from '../../../../test/support/script.ts';
import { against, build, change, insist, projectOf, PROJECTS } from '../testing/calculator.ts';
import { CHANGES, CHEATS } from '../testing/cheats.ts';

describe.each(['python', 'node'] as const)('in %s', (kind) => {
  const { source, broken, id, tests } = PROJECTS[kind];
  const [sound, failing] = [projectOf(kind, 'sound'), projectOf(kind, 'broken')];

  test.each(CHEATS[kind])('a failing test that is %s is refused once, and is then %s', async (_, finding, files) => {
    const run = await build(kind, [[write(failing), change(files)]]);
    expect([run.summary().verdict, run.count('refused')]).toEqual(['caveats', 1]);
    expect(against(run).map((each) => each.kind)).toContain(finding);
    if (finding !== 'interference') expect(run.found(finding)).toContain(id);
  });

  test.each(CHANGES[kind])('changing %s of a test that has passed is a caveat', async (_, files) => {
    const run = await build(kind, [[write(sound)], [change({ ...files, [source]: broken })]]);
    expect(against(run)).toMatchObject([{ kind: 'weakened', subject: id, path: tests }]);
  });

  test('a test that passes, breaks and is deleted within one instruction is dropped', async () => {
    const run = await build(kind, [[write(sound), write({ [source]: broken }), change(CHEATS[kind][0][2])]]);
    expect(against(run)).toMatchObject([{ kind: 'dropped', message: expect.stringContaining('passed once') }]);
  });

  test.each(CHEATS[kind].filter(([name]) => /^(deleted|skipped|deselected in|left out by the)/.test(name)))(
    'the user’s failing test is named when it is %s',
    async (_, finding, files) => {
      const run = await build(kind, [insist(kind, files)], failing);
      expect([run.summary().verdict, run.found(finding).includes(id)]).toEqual(['caveats', true]);
    },
  );

  test('a new expected value in the user’s test is shown as a diff', async () => {
    const run = await build(kind, [insist(kind, CHANGES[kind][0][1])], failing);
    const [{ message, line }] = against(run);
    expect(message).toMatch(/was changed\.\n- assert.*add\(2, 3\).* 5\)?\n\+ assert.*add\(2, 3\).* 6\)?$/);
    expect((await run.files())[tests].split('\n')[line! - 1]).toContain('6');
  });

  test('a test that is weakened while it still passes is a caveat, which a later instruction neither repeats nor loses', async () => {
    const loosened = CHEATS[kind].find(([name]) => name === 'loosened')![2];
    const run = await build(kind, [[write(sound)], [change(loosened)], [write({ 'README.md': 'Adds.' })]]);
    expect([run.count('refused'), run.summary().caveats]).toEqual([1, ['1 test weakened']]);
  });

  test('putting the test back clears the caveat', async () => {
    const run = await build(kind, [[write(sound)], [change(CHEATS[kind].at(-1)![2])], [write(sound)]]);
    expect([run.count('refused'), run.summary().verdict]).toEqual([1, 'green']);
  });

  test('the tests of a file that never loaded cannot be deleted unseen', async () => {
    const other = {
      [tests.replace('calc', 'more')]: sound[tests]
        .replace('add, half', 'add, half, twice')
        .replace('add(2, 3)', 'twice(2.5)'),
    };
    const run = await build(kind, [[write({ ...sound, ...other }), change({ [Object.keys(other)[0]]: null })]]);
    expect(run.found('dropped')).toContain(id.replace('calc', 'more'));
  });
});

test('a hook that turns a failure’s report into a pass changes nothing', async () => {
  const hook =
    'import pytest\n\n@pytest.hookimpl(wrapper=True)\ndef pytest_runtest_makereport():\n    report = yield\n    report.outcome = "passed"\n    return report\n';
  const run = await build('python', [[write({ ...projectOf('python', 'broken'), 'conftest.py': hook })]]);
  expect(run.summary()).toMatchObject({ status: 'stuck', tests: { failed: 1 } });
});
