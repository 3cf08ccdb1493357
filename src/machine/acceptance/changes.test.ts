// What later examiners, repairs and the user's own changes do to requirements that have been examined.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serve, tabwright } from '../../../test/support/command.ts';
import {
  ADDS,
  BOTH,
  DISCOUNT,
  DISCOUNTS,
  roles,
  submit,
  testsWith,
  TILL,
  TILL_SPEC,
} from '../../../test/support/examined.ts';
import { built, OPTIONS, requestsOf, runtime, statuses, WHOLE } from '../../../test/support/examined-run.ts';
import { filesIn, folderWith } from '../../../test/support/folders.ts';
import { environmentFor, newRun, newStore, scriptedModel } from '../../../test/support/harness.ts';
import { call, complete, edit, together, view, write } from '../../../test/support/script.ts';
import { syntax } from '../../../test/support/syntax.ts';
import { drive } from '../../engine/drive.ts';
import { fork } from '../../engine/fork.ts';
import { Journal } from '../../engine/journal.ts';
import { catchSurvivors, editRequirements, examineAgain, strike, turnOnExaminer } from '../../engine/requirements.ts';
import { keepEvaluation } from '../../engine/steering.ts';
import { standingsOf } from '../../run/acceptance/standing.ts';
import { bundleOf } from '../../run/bundle.ts';
import { DEFAULT_ACCEPTANCE } from '../../run/settings.ts';
import { atDepth } from '../../sharing/depth.ts';
import { validateLog } from '../../sharing/validate.ts';

const FILE = 'acceptance/test_accept_till.py';
const DISPUTE = [call('dispute_test', { test: 'test_discounts', reason: 'It is 10 off.' }), complete()];
const WRONG = [testsWith('assert total([100]) == 80'), BOTH];
const SILENT = [{ text: 'Hm.' }];

describe('a later examiner', () => {
  test.each([
    ['weaken', testsWith('assert total([60, 40]) == 100')],
    ['skip', edit(FILE, 'def test_discounts():\n', 'def test_discounts():\n    __import__("pytest").skip()\n')],
    [
      'patch the code under',
      write({ 'acceptance/conftest.py': 'import till\n\ntill.total = lambda p: sum(p) - 10 * (sum(p) > 99)\n' }),
    ],
  ])('cannot %s another requirement’s failing test', async (_, change) => {
    let isLater = false;
    const later = [view(FILE), change, submit({ requirement: 3, tests: [ADDS] })];
    const run = await built(roles({ repair: [complete()], examine: () => (isLater ? later : [testsWith(), BOTH]) }));
    const [{ requirements }, before] = [run.journal.state, await run.files()];
    isLater = true;
    await run.steer(editRequirements([...requirements, { text: 'Two prices add.' }], requirements));
    await run.drive();
    expect(run.heard()).toContainEqual(expect.stringContaining('is not yours to change'));
    expect([run.summary().verdict, statuses(run)[1], await run.files()]).toEqual(['failing', 'failing', before]);
  });

  test('is asked when the user wants one, however many gave nothing before', async () => {
    let answers = false;
    const run = await built(roles({ build: WHOLE, examine: () => (answers ? [testsWith(), BOTH] : SILENT) }));
    await run.steer(examineAgain([1]));
    await run.drive();
    answers = true;
    await run.steer(examineAgain([1, 2]));
    await run.drive();
    expect(statuses(run)).toEqual(['proven', 'proven']);
  });

  test('that gives no ruling leaves the test standing, and one after a strike can prove the requirement', async () => {
    let isLater = false;
    const later = [
      write({
        'acceptance/test_accept_ten.py': 'from till import total\n\n\ndef test_ten():\n    assert total([100]) == 90\n',
      }),
      submit({ requirement: 2, tests: ['test_ten'] }),
    ];
    const run = await built(
      roles({ build: WHOLE, repair: DISPUTE, rule: SILENT, examine: () => (isLater ? later : WRONG) }),
    );
    expect([statuses(run)[1], run.journal.state.disputes[0].ruling]).toEqual(['failing', 'unruled']);
    await run.steer(await strike(DISCOUNTS, run as never, syntax));
    await run.drive();
    isLater = true;
    await run.steer(examineAgain([2]));
    await run.drive();
    expect(statuses(run)).toEqual(['proven', 'proven']);
  });
});

test('a requirement that is reworded while it is examined is examined in its new words', async () => {
  const run = await newRun(roles({ build: WHOLE }), OPTIONS);
  await run.drive(() => run.journal.state.files.has(FILE));
  const { requirements } = run.journal.state;
  await run.steer(editRequirements([requirements[0], { id: 2, text: 'From 50, it takes 25 off.' }], requirements));
  await run.drive();
  expect(requestsOf(run, 'examine').at(-1)?.messages[0].text).toContain('25 off');
});

test('a repair that is given up is undone if it broke another requirement', async () => {
  const breaks = edit('till.py', 'return amount\n', 'return amount if amount > 10 else 0\n');
  const run = await built(roles({ repair: [breaks, complete()] }), { acceptance: { repairs: 1 } });
  expect([statuses(run), await run.files()]).toMatchObject([['proven', 'failing'], TILL]);
});

test('in an existing project, a test proves nothing by the mere absence of what it calls', async () => {
  const pay = edit(
    'till.py',
    '    return amount\n',
    '    return amount\n\n\ndef pay(prices):\n    return total(prices) + 0\n',
  );
  const own = write({ 'tests/test_pay.py': 'from till import pay\n\n\ndef test_pay():\n    assert pay([1]) == 1\n' });
  const weak = 'def test_off():\n    from till import pay\n\n    assert repr(pay([60, 40])) != "nonsense"\n';
  const run = await built(
    roles({
      build: [together(pay, own), complete()],
      examine: [write({ [FILE]: weak }), submit({ requirement: 1, tests: ['test_off'] })],
    }),
    { from: TILL, spec: '1. `pay(prices)` takes 10 off from 100.' },
  );
  expect(standingsOf(run.journal.state)).toMatchObject([{ status: 'unproven', tests: [`${FILE}::test_off`] }]);
});

test('what the builder had put in acceptance/ before the examiner was turned on stays hidden from it', async () => {
  const own = {
    'acceptance/test_mine.py': 'from till import total\n\n\ndef test_mine():\n    assert total([7, 70]) == 77\n',
  };
  const run = await built(
    roles({
      build: [together(write({ ...TILL, ...own }), complete())],
      examine: [view('acceptance/test_mine.py'), testsWith(), BOTH],
    }),
    { acceptance: undefined },
  );
  await run.steer(turnOnExaminer());
  await run.drive();
  expect(JSON.stringify(requestsOf(run, 'examine'))).not.toContain('7, 70');
  expect(statuses(run)).toEqual(['proven', 'proven']);
});

test('a run that has no list gets one when it is forked with the examiner', async () => {
  const [{ journal }, store] = [await built(roles(), { acceptance: undefined }), await newStore()];
  const events = journal.events.filter(({ type }) => type !== 'required');
  const old = await Journal.create(store, '', await bundleOf('', events, journal.read));
  const settings = { ...old.state.settings, acceptance: DEFAULT_ACCEPTANCE };
  const forked = await fork(store, old, { title: '', length: events.length, settings, hint: '', fromReceived: false });
  await drive(forked, environmentFor(forked, scriptedModel(roles()), { runtime }));
  expect(standingsOf(forked.state).map(({ status }) => status)).toEqual(['proven', 'proven']);
});

test('a judge’s word stands until another verdict replaces it, or its requirement goes', async () => {
  const run = await built(roles({ build: WHOLE }));
  const { requirements } = run.journal.state;
  const judge = (verdict: { implemented: boolean; reason: string; evidence: [] } | null) =>
    run.steer(
      keepEvaluation(
        { features: { judge: 'j', requirements: [{ text: requirements[1].text, verdict }] } },
        run.journal.state,
      ),
    );
  await judge({ implemented: false, reason: 'No.', evidence: [] });
  await judge(null);
  expect(run.summary().caveats).toEqual(['1 requirement to judge again']);
  await run.steer(editRequirements([requirements[0]], requirements));
  await run.drive();
  expect(run.summary().verdict).toBe('green');
});

test('the builder can be asked for the tests that surviving faults call for', async () => {
  const edge = write({
    'tests/test_edge.py': 'from till import total\n\n\ndef test_edge():\n    assert total([100]) == 90\n',
  });
  const run = await built(
    roles({
      build: ({ turns }) => (/till\.py:4: /.test(turns[0].text) ? [together(edge, complete())] : WHOLE),
      examine: [testsWith('assert total([200]) == 190'), BOTH],
    }),
  );
  const survivors = () => run.journal.state.proof?.mutation?.survivors ?? [];
  expect(survivors()).toHaveLength(1);
  await run.steer(await catchSurvivors(survivors(), run as never));
  await run.drive();
  expect(run.journal.state.proof?.mutation).toMatchObject({ tried: 4, caught: 4 });
});

test('a link in which two requirements have one number is refused', async () => {
  const { events, state, read } = (await built(roles())).journal;
  const link = await atDepth('files', { title: '', events, state, read });
  const text = link.events.map((event) => JSON.stringify(event)).join('\n');
  expect(validateLog(text)).toHaveLength(link.events.length);
  expect(() => validateLog(text.replaceAll('{"id":2,"text":"A total', '{"id":1,"text":"A total'))).toThrow(
    'one number',
  );
});

test('the command puts the examiner’s tests in a patch only when asked', async () => {
  const server = await serve(roles({ build: [together(DISCOUNT, complete()), complete()] }));
  const patchWith = async (...flags: string[]) => {
    const folder = folderWith({ 'spec.md': TILL_SPEC });
    const places = ['--from', folderWith(TILL), '--out', join(folder, 'out'), '--patch', join(folder, 'patch')];
    const args = ['build', join(folder, 'spec.md'), ...places, '--base-url', server.url, '--window', '32000'];
    const { code, stderr } = await tabwright([...args, ...flags], { runtime: () => runtime, examines: true });
    expect(code, stderr).toBe(0);
    return filesIn(folder).patch;
  };
  expect(await patchWith()).not.toContain('acceptance/');
  expect(await patchWith('--patch-acceptance')).toContain(`+++ b/${FILE}`);
});
