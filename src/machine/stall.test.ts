import { describe, expect, test } from 'vitest';
import { finishedRun, MODEL, newRun } from '../../test/support/harness.ts';
import { toyRuntime } from '../../test/support/toy-runtime.ts';
import {
  call,
  complete,
  edit,
  inOrder,
  program,
  view,
  write,
  type Answer,
  type ModelScript,
} from '../../test/support/script.ts';
import { checkAgain, followUp, rollBack } from '../engine/steering.ts';
import type { CheckReport } from '../run/check.ts';

const model = { ...MODEL, window: 100_000 };

/** Plans one instruction, and then gives the nth answer for ever. */
function looping(answer: (count: number) => Answer): ModelScript {
  let count = 0;
  return (asked) => (asked.tools.includes('complete_instruction') ? answer(count++) : program([])(asked));
}

describe('a model that gets nowhere is told what it tried, and is then paused, within 25 calls', () => {
  test.each<[string, (count: number) => Answer]>([
    [
      'two wrong fixes in turn',
      (count) => write({ test_a: count % 2 ? 'pass one\nfail two wrong' : 'fail one wrong\npass two' }),
    ],
    [
      'those, with a completion after each',
      (count) =>
        count % 2 ? complete() : write({ test_a: count % 4 ? 'pass one\nfail two wrong' : 'fail one wrong\npass two' }),
    ],
    ['one failure, with ever new code', (count) => write({ test_a: 'fail one wrong', code: `try ${count}` })],
    ['one failure, with ever new words', (count) => write({ test_a: `fail one wrong ${count}` })],
    [
      'one failure, with ever new files and tests',
      (count) => write({ test_a: 'fail one wrong', [`test_${count}`]: 'pass more' }),
    ],
    ['one failure, and only completions', (count) => (count ? complete() : write({ test_a: 'fail one wrong' }))],
    [
      'a lint error and a failure in turn',
      (count) => write({ test_a: count % 2 ? 'fail one wrong' : 'pass one\nlint' }),
    ],
  ])('%s', async (_, answer) => {
    const run = await finishedRun(looping(answer), { model });
    expect(run.journal.state.halt).toMatchObject({
      reason: 'stuck',
      message: expect.stringContaining('got no further'),
    });
    expect(run.requests.length).toBeLessThanOrEqual(25);
    const openings = run.requests
      .filter(({ messages }) => messages.length === 1)
      .map(({ messages }) => messages[0].text);
    expect(openings).toHaveLength(3);
    expect(openings[2]).toMatch(/got no further there.*test_a.*Then: .*(wrong|Bad line)/s);
  });

  test('and so is one that reads the same files round and round', async () => {
    const run = await finishedRun(
      looping((count) => (count ? view(count % 2 ? 'a' : 'test_a') : write({ a: 'a', test_a: 'pass one' }))),
      { model },
    );
    expect([run.summary().status, run.requests.length <= 25]).toEqual(['stuck', true]);
  });
});

describe('slow progress is never interrupted', () => {
  const tests = (passing: number) =>
    Array.from({ length: 12 }, (_, index) => `${index < passing ? 'pass' : 'fail'} t${index} no`).join('\n');

  test.each<[string, Answer[]]>([
    [
      'mending one of twelve failures every few replies',
      Array.from({ length: 13 }, (_, index) => [view('test_a'), call('run_tests', {}), write({ test_a: tests(index) })])
        .flat()
        .slice(2),
    ],
    [
      'writing thirty files',
      [write({ test_a: 'pass one' }), ...Array.from({ length: 30 }, (_, index) => write({ [`file${index}`]: 'code' }))],
    ],
  ])('%s', async (_, steps) => {
    const run = await finishedRun(inOrder(...steps), { model });
    expect([run.summary().verdict, run.count('restarted')]).toEqual(['green', 0]);
  });

  test('nor is reading and editing many files while a test fails', async () => {
    const paths = Array.from({ length: 15 }, (_, index) => `file${index}`);
    const from = { ...Object.fromEntries(paths.map((path) => [path, 'old'])), test_a: 'pass one' };
    const steps = [
      edit('test_a', 'pass', 'fail'),
      ...paths.flatMap((path) => [view(path), edit(path, 'old', 'new')]),
      edit('test_a', 'fail', 'pass'),
    ];
    const run = await finishedRun(inOrder(...steps), { model, from });
    expect([run.summary().verdict, run.count('restarted')]).toEqual(['green', 0]);
  });

  test('resuming a paused run gives it the same room again', async () => {
    const run = await finishedRun(
      looping((count) => write({ test_a: count < 30 ? `fail one ${count}` : 'pass one', a: '' })),
      { model },
    );
    await run.drive(() => run.summary().tests.passed > 0);
    expect(run.summary()).toMatchObject({ status: 'unfinished', tests: { passed: 1 } });
  });
});

describe('a check that may have been bad luck is never used twice', () => {
  const unlucky = (luck: Partial<CheckReport>) => {
    const toy = toyRuntime();
    return {
      ...toy,
      check: async (...job: Parameters<typeof toy.check>) => ({
        ...(await toy.check(...job)),
        ...(toy.checks === 1 && luck),
      }),
    };
  };
  const missing = {
    kind: 'unavailable',
    severity: 'caveat',
    message: 'x could not be installed.',
    due: 'never',
  } as const;

  test.each([
    ['timed out', { aborted: 'Timed out after 60 s' }],
    ['lacked its packages', { lacksPackages: true as const, findings: [missing] }],
  ])('one that %s is made again for the completion, also after a reload', async (_, luck) => {
    const run = await newRun(program([write({ test_a: 'pass one' })]), { runtime: unlucky(luck) });
    await run.drive(() => run.count('told') > 0);
    await run.drive();
    expect([run.summary().verdict, run.count('refused'), run.count('checked')]).toEqual(['green', 0, 2]);
  });

  test('the user can have a finished run checked again', async () => {
    const script = program([{ calls: [...write({ test_a: 'pass one' }).calls!, ...complete().calls!] }]);
    const run = await finishedRun(script, { runtime: unlucky({ lacksPackages: true, findings: [missing] }) });
    expect(run.summary().verdict).toBe('caveats');
    await run.steer(checkAgain());
    await run.drive();
    expect([run.summary().verdict, run.requests.length]).toEqual(['green', 2]);
  });
});

test('a follow-up is still planned after a rollback cut its planning short', async () => {
  const script = program([write({ test_a: 'pass one' })]);
  const run = await finishedRun(script);
  await run.steer(followUp('Also subtract.'));
  await run.steer(rollBack(1));
  await run.drive();
  expect(run.journal.state.program).toHaveLength(2);
  expect(run.requests.filter(({ tools }) => tools[0].name === 'submit_plan').at(-1)!.system).toContain(
    'Also subtract.',
  );
});
