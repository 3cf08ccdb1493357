import { expect, test } from 'vitest';
import { call, complete, edit, inOrder, program, together, view, write } from '../../test/support/script.ts';
import { StorageFull } from '../run/store.ts';
import {
  addInstructions,
  configure,
  followUp,
  hint,
  lock,
  replan,
  rollBack,
  saveFile,
  skip,
  type Steering,
} from './steering.ts';
import { finishedRun, MODEL, newRun, SETTINGS } from '../../test/support/harness.ts';

type Run = Awaited<ReturnType<typeof newRun>>;
const PASSING = write({ test_a: 'pass one', a: 'model' });

async function steer(run: Run, ...steerings: Steering[]) {
  for (const { prepare } of steerings) await run.journal.commit(prepare);
}

test('a hand edit is not overwritten until the model has seen it', async () => {
  const overwrite = write({ a: 'user and model' });
  const run = await newRun(
    inOrder(PASSING, overwrite, call('delete_files', { paths: ['a'] }), together(view('a'), overwrite), overwrite),
  );
  await run.drive(() => run.count('told') === 1);
  await steer(run, saveFile('a', 'user'));
  await run.drive();
  expect(run.heard().slice(3, 6)).toEqual(Array(3).fill(expect.stringContaining('REFUSED a: the user edited')));
  expect((await run.files()).a).toBe('user and model');
});

test('an edit made after the model’s view has to be viewed again', async () => {
  const run = await newRun(inOrder(PASSING, view('a'), edit('a', 'model', 'x')));
  await run.drive(() => run.count('answered') === 3);
  await steer(run, saveFile('a', 'model, and mine'));
  await run.drive();
  expect((await run.files()).a).toBe('model, and mine');
});

test('locked tests cannot be changed, and may fail until the last instruction', async () => {
  const cheats = [write({ test_mine: '' }), call('delete_files', { paths: ['test_mine'] }), write({ TEST_MINE: '' })];
  const run = await newRun(program([PASSING], [view('test_mine'), ...cheats]));
  await steer(run, saveFile('test_mine', 'fail accept not yet'), lock('test_mine', true));
  await run.drive();
  expect(run.summary()).toMatchObject({ status: 'stuck', instructions: { finished: 1 } });
  expect(await run.files()).toEqual({ test_a: 'pass one', a: 'model', test_mine: 'fail accept not yet' });
});

test('the last instruction cannot complete with a locked test switched off', async () => {
  const run = await newRun(program([PASSING]));
  await steer(run, saveFile('test_mine.py', 'skip accept'), lock('test_mine.py', true));
  await run.drive();
  expect(run.summary().status).toBe('stuck');
  expect(run.heard().join()).toContain('No test ran from the locked test_mine.py');
});

test('a hint is the user’s own message, holds up a completion, and lasts for its instruction', async () => {
  const run = await newRun(program([PASSING, complete()], []));
  await run.drive(() => run.count('replied') === 3);
  await steer(run, hint('Use tabs.'));
  await run.drive();
  expect(run.requests[3].messages.at(-1)).toEqual({ role: 'user', text: 'The user adds: Use tabs.' });
  expect(run.heard()[4]).not.toContain('tabs');
});

test('skipping a stuck instruction goes on, and the report owns up to it', async () => {
  const run = await finishedRun(program([PASSING], [write({ test_b: 'fail two no' })]));
  await steer(run, skip(2));
  await run.drive();
  expect(run.summary()).toMatchObject({ status: 'complete', verdict: 'failing', caveats: ['1 step skipped'] });
  expect(run.found('skipped')).toEqual(['Step 2 was skipped.']);
});

test('rolling back restores the files and results, but keeps locked files and the money spent', async () => {
  const run = await finishedRun(program([PASSING], [write({ test_a: 'pass other', b: 'later' })]));
  const { calls } = run.summary().usage;
  await steer(run, saveFile('mine', 'keep'), lock('mine', true), rollBack(2));
  expect(await run.files()).toEqual({ test_a: 'pass one', a: 'model', mine: 'keep' });
  expect(run.summary()).toMatchObject({
    status: 'unfinished',
    caveats: [],
    instructions: { finished: 1 },
    usage: { calls },
  });
  await expect(steer(run, skip(1))).rejects.toThrow('moved on');
});

test('editing later instructions keeps the context, and a change of model restarts it', async () => {
  const run = await newRun(program([PASSING], []));
  await run.drive(() => run.count('told') === 1);
  await steer(
    run,
    replan([run.journal.state.program[0], { text: 'Another.' }, { text: 'A third.' }], run.journal.state.program),
  );
  expect(run.journal.state.context).not.toBeNull();
  await steer(run, configure({ ...SETTINGS, model: { ...MODEL, model: 'other' } }, SETTINGS));
  await run.drive();
  expect(run.heard()[2]).toMatch(/test_a.*Instruction 1 of 3/s);
  expect(run.heard().at(-1)).toContain('A third.');
});

test('a follow-up is planned with the files in view, and its instructions are added', async () => {
  const run = await finishedRun(inOrder(PASSING, complete(), write({ lid: 'new' })));
  await steer(run, followUp('Add a lid.'));
  await run.drive();
  expect(run.requests[3].system).toContain('Add a lid.');
  expect(run.requests[3].tools.map(({ name }) => name)).toContain('view_files');
  expect(run.summary()).toMatchObject({ verdict: 'green', instructions: { finished: 2, total: 2 } });
});

test('an edit to a finished run takes its green away until it is checked', async () => {
  const run = await finishedRun(program([PASSING]));
  await steer(run, saveFile('test_a', 'fail one no'));
  expect(run.summary().verdict).toBeNull();
  await run.drive();
  expect([run.summary().verdict, run.requests.length]).toEqual(['failing', 3]);
});

test('a reply that the store had no room for is not paid for again', async () => {
  const run = await newRun(program([PASSING]));
  const append = run.store.append.bind(run.store);
  run.store.append = (...write) => (run.requests.length === 2 ? Promise.reject(new StorageFull()) : append(...write));
  await expect(run.drive()).rejects.toThrow(StorageFull);
  run.store.append = append;
  await run.drive();
  expect([run.summary().status, run.requests.length]).toEqual(['complete', 3]);
});

test('an edit of the plan keeps each instruction’s id, and holds though the run has gone on meanwhile', async () => {
  const run = await newRun(program([PASSING], [], []));
  const planned = () => run.journal.state.program.map(({ id, text }) => [id, text]);
  await run.drive(() => run.count('planned') === 1);
  const seen = run.journal.state.program;
  const [first, second, third] = seen;

  await run.drive(() => run.count('completed') === 1);
  await steer(run, addInstructions(['Added meanwhile.']));
  await expect(steer(run, replan([{ ...first, text: 'Too late.' }, second], seen))).rejects.toThrow('has moved on');
  await steer(run, replan([first, { ...third, text: 'Now sooner.' }, { text: 'New.' }], seen));
  expect(planned()).toEqual([
    [1, 'Build part 1.'],
    [3, 'Now sooner.'],
    [5, 'New.'],
    [4, 'Added meanwhile.'],
  ]);

  await expect(steer(run, skip(second.id))).rejects.toThrow('has moved on');
  await steer(run, skip(third.id), skip(third.id));
  expect(run.count('skipped')).toBe(1);
  await run.drive();
  await steer(run, rollBack(5));
  expect([run.journal.state.current, planned().map(([id]) => id)]).toEqual([2, [1, 3, 5, 4]]);
});

test('an edit of the plan is refused if the run was rolled back to before it meanwhile', async () => {
  const run = await newRun(program([PASSING], [], []));
  await run.drive(() => run.count('completed') === 1);
  const seen = run.journal.state.program.slice(1);
  await steer(run, rollBack(1));
  await expect(steer(run, replan(seen, seen))).rejects.toThrow('has moved on');
});

test.each([
  ['taken out of the plan', (run: Run) => replan([], run.journal.state.program.slice(1))],
  ['skipped', () => skip(2)],
])('what an instruction did still counts when it is %s', async (_, end) => {
  const run = await newRun(program([PASSING], [call('delete_files', { paths: ['test_a'] })]));
  await run.drive(() => run.count('checked') === 2);
  await steer(run, end(run));
  expect(run.summary()).toMatchObject({
    verdict: 'caveats',
    caveats: expect.arrayContaining(['1 step untested']),
  });
  expect(run.found('dropped')).toEqual(['test_a::one']);
});

test('a locked file whose tests never ran fails a run that skips its end, until it is unlocked', async () => {
  const run = await newRun(program([PASSING]));
  await steer(run, saveFile('test_b.py', 'skip later'), lock('test_b.py', true));
  await run.drive(() => run.count('refused') === 1);
  await steer(run, skip(1));
  expect(run.summary().verdict).toBe('failing');
  await steer(run, lock('test_b.py', false));
  await run.drive();
  expect(run.summary()).toMatchObject({ verdict: 'caveats', caveats: ['1 test not run', '1 step skipped'] });
});

test('a lock that is set after the end has the check judged anew, unless it is on a file with no tests', async () => {
  const run = await finishedRun(program([PASSING, write({ 'test_b.py': 'skip later', notes: '' })]));
  await steer(run, lock('notes', true));
  expect(run.summary().verdict).toBe('caveats');
  await steer(run, lock('test_b.py', true));
  await run.drive();
  expect(run.summary().verdict).toBe('failing');
});

test('no role that can write gets round the gates of a checked run', async () => {
  const run = await finishedRun(program([PASSING], [write({ test_a: 'pass other' })]), {
    program: ['Write.', { text: 'Drop.', role: 'baseline' }],
  });
  expect([run.summary().verdict, run.found('dropped')]).toEqual(['caveats', ['test_a::one']]);
});

test('a hint that arrives with the plan holds it up, and goes to the planner', async () => {
  const run = await newRun(program([PASSING]));
  await run.drive(() => run.count('replied') === 1);
  await steer(run, hint('One step is enough.'));
  await run.drive();
  expect(run.requests[1].tools.map(({ name }) => name)).toEqual(['submit_plan']);
  expect([run.heard()[1], run.summary().verdict]).toEqual(['The user adds: One step is enough.', 'green']);
});

test('deleting a locked file lifts its lock', async () => {
  const run = await newRun(program([PASSING]));
  await steer(run, saveFile('a', 'mine'), lock('a', true), saveFile('a', null));
  await run.drive();
  expect([(await run.files()).a, run.journal.state.locked.size]).toEqual(['model', 0]);
});

test('a finished run that is edited needs a check, and one that is planning a follow-up does not', async () => {
  const run = await finishedRun(program([PASSING]));
  expect(run.summary().needsCheck).toBeUndefined();
  await steer(run, saveFile('a', 'mine'));
  expect(run.summary().needsCheck).toBe(true);
  await steer(run, followUp('More.'));
  expect(run.summary().needsCheck).toBeUndefined();
});
