import { expect, test } from 'vitest';
import {
  call,
  complete,
  program,
  together,
  view,
  write,
  type Answer,
  type Asked,
} from '../../../test/support/script.ts';
import { finishedRun, storedFiles } from '../../../test/support/harness.ts';
import { toyRuntime } from '../../../test/support/toy-runtime.ts';
import { kindNamed } from '../../kinds/index.ts';
import { MAX_SETBACKS } from '../../machine/stops.ts';
import { agreementScores } from './agreement.ts';
import { METHODS, type MethodName } from './methods.ts';

const SPEC = 'Build a zeppelin.';

function runWith(method: MethodName, script: (asked: Asked) => Answer) {
  return finishedRun(script, { ...METHODS[method].settings, program: METHODS[method].program, spec: SPEC });
}

type Run = Awaited<ReturnType<typeof runWith>>;
const firstRequests = ({ requests }: Run) => requests.filter(({ messages }) => messages.length === 1);
const openings = (run: Run) => firstRequests(run).map(({ messages }) => messages[0].text);
const mayWrite = ({ tools }: Asked) => tools.includes('write_files');
const TWO_PARTS = program([write({ test_a: 'pass a' })], [write({ test_b: 'pass b' })]);

test('L2MAC hands each summary on, and without summaries it does not', async () => {
  expect(openings(await runWith('l2mac', TWO_PARTS)).at(-1)).toContain('Part 1 is built.');
  const without = await runWith('l2mac-no-summaries', TWO_PARTS);
  expect(without.summary().verdict).toBe('green');
  expect(JSON.stringify(without.requests)).not.toContain('Part 1 is built.');
});

test('L2MAC refuses a plan of 12 instructions, and with no limit carries it out', async () => {
  const long = program(...Array.from({ length: 12 }, (_, index) => [write({ [`test_${index}`]: 'pass a' })]));
  const limited = await runWith('l2mac', long);
  expect(limited.heard()[1]).toMatch(/\b10\b/);
  expect(limited.summary().instructions.finished).toBe(0);
  expect((await runWith('l2mac-unlimited', long)).summary().instructions).toEqual({ finished: 12, total: 12 });
});

test('the agent has no plan, is held to the checks, and is summarised as often as its context fills', async () => {
  const steps = [
    together(write({ test_a: 'fail a' }), complete()),
    write({ test_a: 'pass a' }),
    ...Array.from({ length: MAX_SETBACKS }, (_, at) => write({ [`f${at}`]: 'word '.repeat(5500) })),
  ];
  const run = await runWith('agent', ({ tools }) =>
    tools.length === 0 ? { text: 'Half is built.' } : (steps.shift() ?? complete()),
  );
  expect(run.heard()[1]).toContain('Not accepted');
  expect(openings(run)[1]).toContain('Half is built.');
  expect(run.count('restarted')).toBe(MAX_SETBACKS);
  expect(run.summary()).toMatchObject({ verdict: 'green', instructions: { total: 1 } });
});

test('one-shot has no plan and no check, and a full context ends it', async () => {
  const failing = await runWith('one-shot', () => together(write({ test_a: 'fail a' }), complete()));
  expect([failing.requests.length, failing.runtime.checks, failing.summary().status]).toEqual([1, 0, 'complete']);

  const endless = await runWith('one-shot', ({ turns }) => write({ [`f${turns.length}`]: 'word '.repeat(900) }));
  expect([endless.summary().status, endless.count('opened'), endless.count('restarted')]).toEqual(['complete', 1, 0]);
  expect(endless.requests.length).toBeGreaterThan(3);
});

test('CodeT prefers the samples that agree, to one that passes more tests alone', async () => {
  // A test here passes if the code holds its name.
  const samples = [
    { 'main.py': 'a b c', 'test_main.py': 'c' },
    { 'main.py': 'a b', 'test_main.py': 'a' },
    { 'main.py': 'b a', 'test_main.py': 'b' },
  ].map(storedFiles);
  const contents = new Map(samples.flatMap((sample) => [...sample.contents]));
  const runtime = toyRuntime();
  const scores = await agreementScores(
    samples.map(({ files }) => files),
    kindNamed('python'),
    1,
    {
      read: (hash) => Promise.resolve(contents.get(hash)!),
      signal: new AbortController().signal,
      runtime: {
        ...runtime,
        check(files, limits) {
          const name = String(files.get('test_main.py'));
          const outcome = String(files.get('main.py')).includes(name) ? 'pass' : 'fail';
          return runtime.check(new Map([['test', `${outcome} ${name}`]]), limits);
        },
      },
    },
  );
  expect(scores).toEqual([3 * 1, 2 * 2, 2 * 2]);
  expect(METHODS.codet.samples).toBe(3);
});

test('Self-Refine criticises without running anything, and rewrites from all its feedback', async () => {
  const refining = (feedback: string[]) =>
    runWith('self-refine', (asked) =>
      mayWrite(asked) ? together(write({ a: String(feedback.length) }), complete()) : complete(feedback.shift()),
    );
  const run = await refining(['It lacks a rudder.', 'It leaks.', 'Nothing to improve.']);
  expect(openings(run)).toHaveLength(6);
  expect(openings(run)[4]).toMatch(/It lacks a rudder\.[^]*It leaks\./);
  expect(run.requests[1].tools.map(({ name }) => name).join()).not.toMatch(/write|edit|run_/);
  expect(run.runtime.checks).toBe(0);
  expect(openings(await refining(Array(9).fill('More.')))).toHaveLength(7);
});

test('Reflexion retries with its lessons while its own tests fail', async () => {
  const trying = (trials: string[]) =>
    runWith('reflexion', (asked) =>
      mayWrite(asked)
        ? together(write({ test_a: trials.shift()! }), complete())
        : complete(`Mind the ${/lost (\w+)/.exec(asked.turns[0].text)?.[1]}.`),
    );
  const run = await trying(['fail a lost gas', 'fail a lost height', 'pass a']);
  expect(openings(run)).toHaveLength(5);
  expect(openings(run)[4]).toMatch(/Mind the gas\.[^]*Mind the height\./);
  expect(openings(await trying(['pass a']))).toHaveLength(1);
  expect(openings(await trying([1, 2, 3, 4, 5, 6].map((n) => `fail a lost n${n}`)))).toHaveLength(7);
});

test('the re-planner sees only its goals and its latest notes', async () => {
  const notes = ['Goal: fly.', 'Made the hull.', 'Made the engine.', 'ALL GOALS MET'];
  const run = await runWith('autogpt', (asked) =>
    mayWrite(asked)
      ? together(write({ [`part${notes.length}`]: 'x' }), complete(notes.shift()))
      : complete(notes.shift()),
  );
  expect(firstRequests(run).map(({ system }) => system.includes(SPEC))).toEqual([true, false, false, false]);
  expect(openings(run)[3]).toMatch(/Goal: fly\.[^]*Made the engine\./);
  expect(openings(run)[3]).not.toMatch(/hull|part\d/);
  expect(openings(await runWith('autogpt', () => complete('Go on.')))).toHaveLength(26);
});

test('an instruction that only reads cannot write', async () => {
  const steps = [together(write({ a: 'one' }), complete()), view('a'), call('delete_files', { paths: ['a'] })];
  const run = await runWith('self-refine', () => steps.shift() ?? complete('NOTHING TO IMPROVE'));
  expect(await run.files()).toEqual({ a: 'one' });
});
