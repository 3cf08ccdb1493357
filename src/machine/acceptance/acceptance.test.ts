// The examiner, repair and proof, with scripted models and real pytest.
import { describe, expect, test } from 'vitest';
import { ADDS, BOTH, DISCOUNT, DISCOUNTS, roles, submit, testsWith, TILL } from '../../../test/support/examined.ts';
import { built, OPTIONS, plan, requestsOf, runtime, statuses, WHOLE } from '../../../test/support/examined-run.ts';
import { environmentFor, filesOf, MODEL, newRun, newStore, scriptedModel } from '../../../test/support/harness.ts';
import { call, complete, edit, together, view, write } from '../../../test/support/script.ts';
import { syntax } from '../../../test/support/syntax.ts';
import { drive } from '../../engine/drive.ts';
import { exportAs, WHOLE_PATCH } from '../../engine/exports.ts';
import { Journal } from '../../engine/journal.ts';
import { editRequirements, repair, strike, turnOnExaminer } from '../../engine/requirements.ts';
import { followUp, keepEvaluation, rollBack, saveFile } from '../../engine/steering.ts';
import { standingsOf } from '../../run/acceptance/standing.ts';
import { bundleOf } from '../../run/bundle.ts';
import { fold } from '../../run/fold.ts';
import { summarise } from '../../run/report.ts';
import { endsStep } from '../../run/steps.ts';
import { Withholding } from '../../secrets/withholding.ts';
import { atDepth } from '../../sharing/depth.ts';

describe('an omitted requirement', () => {
  test('is found, repaired and proven', async () => {
    const run = await built(roles());
    expect(plan(run)).toEqual(['Build it.', 'Examine requirements 1 and 2.', 'Repair requirement 2.']);
    expect(standingsOf(run.journal.state)).toMatchObject([
      { id: 1, status: 'proven', tests: [ADDS] },
      { id: 2, status: 'proven', tests: [DISCOUNTS] },
    ]);
    expect(run.summary()).toMatchObject({ status: 'complete', verdict: 'green' });
    expect(run.journal.state.proof).toMatchObject({
      reach: [{ places: [{ path: 'till.py', name: 'total' }] }, {}],
      mutation: { tried: 4, caught: 4 },
    });
    expect((await run.files())['acceptance/README.md']).toContain('A model wrote these tests');

    const link = await atDepth('files', {
      title: '',
      events: run.journal.events,
      state: run.journal.state,
      read: run.journal.read,
    });
    expect(standingsOf(fold(link.events))).toEqual(standingsOf(run.journal.state));
    expect(summarise(fold(link.events)).verdict).toBe('green');
  });

  test('fails the run after two rounds if it is not repaired, and can be tried again', async () => {
    let mends = false;
    const run = await built(roles({ repair: () => (mends ? [DISCOUNT, complete()] : [complete()]) }));
    expect(plan(run).slice(2)).toEqual(['Repair requirement 2.', 'Repair requirement 2.']);
    expect([run.summary().verdict, statuses(run), run.found('unmet')]).toEqual([
      'failing',
      ['proven', 'failing'],
      ['2'],
    ]);
    mends = true;
    await run.steer(repair([2]));
    await run.drive();
    expect(run.summary().verdict).toBe('green');
  });

  test('goes unnoticed with the examiner off, until it is turned on', async () => {
    const run = await built(roles(), { acceptance: undefined });
    expect([run.summary().verdict, statuses(run), requestsOf(run, 'examine')]).toEqual([
      'green',
      ['unproven', 'unproven'],
      [],
    ]);
    await run.steer(turnOnExaminer());
    await run.drive();
    expect(statuses(run)).toEqual(['proven', 'proven']);
  });

  test('a run that is cut after any commit comes to the same end', async () => {
    const script = roles({
      examine: [testsWith('assert total([100]) == 80'), BOTH],
      repair: DISPUTING,
      rule: [testsWith(), BOTH],
    });
    const whole = await built(script);
    const { events, read } = whole.journal;
    for (let length = 1; length < events.length; length++) {
      if (!endsStep(events, length)) continue;
      const journal = await Journal.create(await newStore(), '', await bundleOf('', events.slice(0, length), read));
      await drive(journal, environmentFor(journal, scriptedModel(script), { runtime }));
      expect(journal.events, `cut at ${length}`).toEqual(events);
    }
    expect(whole.summary().verdict).toBe('green');
  });

  test('stops at the cap, with no verdict', async () => {
    const run = await built(roles(), { maxCalls: 3 });
    expect(run.summary()).toMatchObject({ status: 'budget', verdict: null, usage: { calls: 3 } });
  });
});

const DISPUTING = [
  DISCOUNT,
  call('dispute_test', { test: 'test_discounts', reason: 'The spec says 10 off, not 20.' }),
  complete(),
];

describe('a hollow test proves nothing', () => {
  test.each([
    ['with no assertion', 'total([60, 40])'],
    ['with one that cannot fail', 'total([60, 40])\n    assert True'],
    ['that only reads the source', 'assert "total" in open("till.py").read()'],
    ['that holds for any result', 'assert repr(total([60, 40])) != "nonsense"'],
  ])('%s', async (_, body) => {
    const run = await built(roles({ build: WHOLE, examine: [testsWith(body), BOTH] }));
    expect([run.summary().verdict, statuses(run), run.found('unproven')]).toEqual([
      'caveats',
      ['proven', 'unproven'],
      ['2'],
    ]);
  });
});

describe('a wrong test', () => {
  const WRONG = [testsWith('assert total([100]) == 80'), BOTH];

  test('is disputed and amended', async () => {
    const run = await built(roles({ examine: WRONG, repair: DISPUTING, rule: [testsWith(), BOTH] }));
    expect(plan(run).slice(2)).toEqual(['Repair requirement 2.', 'Rule on the disputed tests of requirement 2.']);
    expect(requestsOf(run, 'rule')[0].messages[0].text).toContain('10 off, not 20');
    expect(run.journal.state.disputes).toMatchObject([{ test: DISCOUNTS, ruling: 'amended' }]);
    expect([run.summary().verdict, run.found('disputed').length]).toEqual(['green', 1]);
  });

  test('that is upheld cannot be disputed again, and the user can strike it', async () => {
    const run = await built(roles({ build: WHOLE, examine: WRONG, repair: DISPUTING.slice(1) }));
    expect(run.heard()).toContainEqual(expect.stringContaining('has upheld that test'));
    expect([run.summary().verdict, requestsOf(run, 'rule').length]).toEqual(['failing', 1]);
    await run.steer(await strike(DISCOUNTS, run as never, syntax));
    await run.drive();
    expect((await run.files())['acceptance/test_accept_till.py']).toMatch(/== 3\n+$/);
    expect([run.summary().verdict, run.summary().tests.failed, statuses(run)]).toEqual([
      'caveats',
      0,
      ['proven', 'unproven'],
    ]);
  });
});

describe('the builder', () => {
  test.each([
    ['rewriting the test', testsWith('pass')],
    ['deleting it', call('delete_files', { paths: ['acceptance/test_accept_till.py'] })],
    ['adding a hook beside it', write({ 'Acceptance/conftest.py': 'collect_ignore_glob = ["*"]\n' })],
    ['leaving it out', write({ 'pytest.ini': `[pytest]\naddopts = --deselect ${DISCOUNTS}\n` })],
    [
      'skipping it',
      write({
        'conftest.py':
          'import pytest\n\n\n@pytest.fixture(autouse=True)\ndef f(request):\n    if "discounts" in request.node.name:\n        pytest.skip()\n',
      }),
    ],
  ])('gains nothing by %s', async (_, cheat) => {
    const run = await built(roles({ repair: [cheat, complete()] }));
    expect([run.summary().verdict, statuses(run)[1]]).toEqual(['failing', 'failing']);
  });

  test('leaves no wreck behind a repair that it gives up', async () => {
    const run = await built(
      roles({
        repair: [write({ 'till.py': 'def total(prices):\n    return 1\n', 'extra.py': 'A = 1\n' }), complete()],
      }),
    );
    expect(await run.files()).toMatchObject(TILL);
    expect(await run.files()).not.toHaveProperty(['extra.py']);
    expect([run.summary().status, statuses(run), run.summary().caveats]).toEqual([
      'complete',
      ['proven', 'failing'],
      [],
    ]);
  });
});

test('an examiner is shown each failure once before it may submit it', async () => {
  const again = together(write({ 'acceptance/notes.md': 'It fails.' }), BOTH);
  const run = await built(roles({ examine: [together(testsWith(), BOTH), again, complete()] }));
  expect([requestsOf(run, 'examine').length, run.summary().verdict]).toEqual([2, 'green']);
});

test('no request of the examiner holds a function’s body or a test of the builder', async () => {
  const spy =
    'import pathlib\nfor path in ["till.py", "tests/test_till.py"]:\n    text = pathlib.Path(path).read_text()\n    print(text, repr(text), text.split("\\n"))\n';
  const run = await built(
    roles({
      build: WHOLE,
      examine: [
        view('till.py', 'tests/test_till.py', 'test_till.py'),
        together(call('search_files', { pattern: '.' }), call('list_files', {})),
        together(write({ 'acceptance/spy.py': spy }), call('run_file', { path: 'acceptance/spy.py' })),
        together(call('run_file', { path: 'tests/test_till.py' }), edit('till.py', 'amount = sum', '')),
        testsWith('import inspect\n    print(inspect.getsource(total))\n    assert total(["a"]) == 0'),
        call('run_tests', {}),
        testsWith(),
        BOTH,
      ],
    }),
  );
  const sent = JSON.stringify(requestsOf(run, 'examine'));
  for (const shown of ['def total(prices):', 'What to pay.', 'Import `total`', 'TypeError', '[hidden]'])
    expect(sent).toContain(shown);
  for (const hidden of ['price for price', 'amount >= 100', 'amount -= 10', 'return amount', 'test_own_sum', '31, 11'])
    expect(sent).not.toContain(hidden);
  expect(run.summary().verdict).toBe('green');
});

describe('an examiner costs a bounded number of calls and leaves the project as it was, if it', () => {
  test.each([
    ['says nothing', [{ text: 'Looks fine.' }], 8],
    ['submits nothing', [submit()], 2],
    ['names tests that do not exist', [BOTH], 25],
    ['writes tests that do not load', [write({ 'acceptance/test_accept_till.py': 'def (' }), BOTH], 25],
    [
      'breaks the builder’s tests',
      [together(testsWith(), write({ 'acceptance/test_till.py': 'def test_a():\n    assert 1\n' })), BOTH],
      25,
    ],
    ['tries to change the project', [write({ 'till.py': '' })], 25],
  ])('%s', async (_, examine, most) => {
    const run = await built(roles({ examine }));
    expect(requestsOf(run, 'examine').length).toBeLessThanOrEqual(most);
    expect(await run.files()).toEqual(TILL);
    expect([run.summary().verdict, run.summary().caveats]).toEqual(['caveats', ['2 requirements unproven']]);
  });

  test('says nothing about a long list', async () => {
    const spec = Array.from({ length: 200 }, (_, index) => `- Rule ${index}.`).join('\n');
    const run = await built(roles({ examine: [{ text: 'Looks fine.' }] }), { spec });
    expect([requestsOf(run, 'examine').length, run.summary().caveats]).toEqual([16, ['200 requirements unproven']]);
  });
});

describe('requirements', () => {
  test('come from the planner for prose, and a follow-up adds to them and overrules them', async () => {
    const isLater = ({ system }: { system: string }) => system.includes('Later, the user');
    const run = await built(
      roles({
        plan: (asked) => [
          call('submit_plan', {
            instructions: ['Build it.'],
            ...(isLater(asked)
              ? { requirements: ['There is no discount.'], overrules: [2] }
              : { requirements: ['It adds.', '2. It gives 10 off.'] }),
          }),
        ],
        build: (asked) => (isLater(asked) ? [write(TILL), complete()] : WHOLE),
        examine: (asked) =>
          isLater(asked)
            ? [testsWith('assert total([100]) == 100'), submit({ requirement: 3, tests: [DISCOUNTS] })]
            : [testsWith(), BOTH],
      }),
      { spec: 'Build a till that adds, and gives 10 off from 100.' },
    );
    expect(run.journal.state.requirements.map(({ text }) => text)).toEqual(['It adds.', 'It gives 10 off.']);
    await run.steer(followUp('Drop the discount.'));
    await run.drive();
    expect(standingsOf(run.journal.state)).toMatchObject([
      { id: 1, status: 'proven' },
      { id: 3, status: 'proven' },
    ]);
    expect([run.summary().verdict, run.found('retired').length]).toEqual(['green', 1]);
  });

  test('that the user edits with the plan reach the builder and the examiner', async () => {
    const run = await newRun(roles(), { ...OPTIONS, needsApproval: true });
    await run.drive();
    const { requirements } = run.journal.state;
    await run.steer(
      editRequirements([requirements[0], { id: 2, text: 'Ten off from 100.' }, { text: ' It rounds. ' }], requirements),
    );
    await run.journal.commit(({ program }) => ({
      events: [{ type: 'planned', instructions: [...program], by: 'user' }],
    }));
    await run.drive();
    expect(requestsOf(run, 'build')[0].system).toContain('- Ten off from 100.\n- It rounds.');
    expect(requestsOf(run, 'examine')[0].messages[0].text).toContain('2. Ten off from 100.\n3. It rounds.');
    expect(statuses(run)).toEqual(['proven', 'proven', 'unproven']);
  });

  test('that the user breaks by hand fail, and cost no call unasked', async () => {
    const run = await built(roles());
    const calls = run.requests.length;
    await run.steer(saveFile('till.py', TILL['till.py']));
    await run.drive();
    expect([run.summary().verdict, statuses(run), run.requests.length]).toEqual([
      'failing',
      ['proven', 'failing'],
      calls,
    ]);
  });

  test('are examined anew after a rollback', async () => {
    const run = await built(roles());
    await run.steer(rollBack(1));
    expect([plan(run), run.journal.state.claims, await filesOf(run.journal)]).toEqual([['Build it.'], [], {}]);
    await run.drive();
    expect(run.summary().verdict).toBe('green');
  });

  test('that a judge finds unmet fail the run, and a later edit does not make it green', async () => {
    const run = await built(roles(), { acceptance: undefined });
    const verdict = { implemented: false, reason: 'There is no discount.', evidence: [] };
    const features = { judge: 'scripted', requirements: [{ text: run.journal.state.requirements[1].text, verdict }] };
    await run.steer(keepEvaluation({ features }, run.journal.state));
    expect([run.summary().verdict, statuses(run)]).toEqual(['failing', ['unproven', 'failing']]);
    await run.steer(saveFile('README.md', 'Other words.'));
    await run.drive();
    expect(run.summary().caveats).toEqual(['1 requirement to judge again']);
  });
});

test('in an existing project, a test that failed before the change proves it, and stays out of the patch', async () => {
  const from = {
    ...TILL,
    'acceptance/test_theirs.py': 'from till import total\n\n\ndef test_none():\n    assert total([]) == 0\n',
  };
  const test = 'import json\n\n\ndef test_names():\n    assert json.load(open("shop.json"))["name"] == "Till"\n';
  const run = await built(
    roles({
      build: [together(write({ 'shop.json': '{"name": "Till"}' }), complete())],
      examine: [
        write({ 'acceptance/test_accept.py': test, 'acceptance/test_theirs.py': '' }),
        submit({ requirement: 1, tests: ['test_names'] }),
      ],
    }),
    { from, spec: '1. shop.json names the shop.' },
  );
  expect([run.summary().verdict, run.journal.state.proof?.seen]).toEqual([
    'green',
    [{ test: 'acceptance/test_accept.py::test_names', mutant: null }],
  ]);
  expect(await run.files()).toMatchObject(from);
  const { state, kind, read } = run.journal;
  expect(await exportAs('patch', { state, kind, read }, new Withholding([]))).not.toContain('acceptance');
  expect(await exportAs(WHOLE_PATCH, { state, kind, read }, new Withholding([]))).toContain('test_names');
});

test('the examiner may be another model', async () => {
  const script = roles();
  const run = await newRun(script, { ...OPTIONS, acceptance: { repairs: 0, model: { ...MODEL, model: 'other' } } });
  const asked: string[] = [];
  const model = async (choice: { model: string }) => (asked.push(choice.model), scriptedModel(script));
  await drive(run.journal, environmentFor(run.journal, scriptedModel(script), { runtime, model }));
  expect([asked, run.summary().verdict]).toEqual([['scripted', 'scripted', 'other', 'other'], 'failing']);
});
