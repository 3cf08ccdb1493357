import { expect, test } from 'vitest';
import { serve } from '../../../test/support/command.ts';
import { newEngine } from '../../../test/support/engine.ts';
import { MODEL, SETTINGS, storedFiles } from '../../../test/support/harness.ts';
import { withJudge } from '../../../test/support/judge.ts';
import { builder, SPEC } from '../../../test/support/sums.ts';
import { featuresOf, judgeRun, tally } from '../../experiments/evaluation/judge.ts';
import { hashOf } from '../../run/hash.ts';
import { Judging } from './judging.ts';

const NO_CAP = { maxCost: null, maxCalls: null };

async function setUp(isOwn = true) {
  const judge = { script: builder() };
  const server = await serve((asked) => judge.script(asked), {
    mishap: ({ body }) => body.model === 'typo' && { status: 404, body: { error: { message: 'No such model.' } } },
  });
  const engine = await newEngine();
  const project = storedFiles({ 'double.js': 'x' });
  const session = await engine.create({ spec: SPEC, settings: SETTINGS, ...project });
  return {
    judge,
    server,
    engine,
    project,
    named: (model: string) => ({ ...MODEL, baseUrl: server.url, model }),
    /** As each visit to the run makes one. */
    visit: () => new Judging(engine, { session, isOwn }),
    kept: () => session.journal.state.evaluation.features,
  };
}

const shareOf = ({ best }: Judging) => tally(featuresOf(best!.journal.state)).share;

test.each([true, false])('a checklist gives way only to another (the user’s own run: %s)', async (isOwn) => {
  const { judge, engine, named, visit, kept } = await setUp(isOwn);
  await visit().start('Sums', named('first'), NO_CAP);
  await visit().start('Sums', named('typo'), NO_CAP);
  const judging = visit();
  await judging.refresh();
  expect([shareOf(judging), judging.latest?.journal.state.halt?.fault]).toEqual([0.5, 'not-found']);

  judge.script = withJudge(builder(), 'unreadable');
  await judging.start('Sums', named('mute'), NO_CAP);
  expect([shareOf(judging), kept()?.judge]).toEqual([0.5, isOwn ? 'first' : undefined]);

  judge.script = withJudge(builder(), 'double.js:1');
  await judging.start('Sums', named('second'), NO_CAP);
  expect([shareOf(judging), kept()?.judge]).toEqual([1, isOwn ? 'second' : undefined]);
  expect(await engine.store.rows()).toHaveLength(2);
});

test('a judge that its cap stopped goes on from its own screen, and its verdicts reach the judged run', async () => {
  const { server, named, visit, kept } = await setUp();
  const judging = visit();
  await judging.start('Sums', named('first'), { maxCost: null, maxCalls: 1 });
  expect([judging.latest?.journal.state.halt?.reason, kept()]).toEqual(['budget', undefined]);
  await judging.configure({ maxCalls: 9 });
  await judging.latest?.run();
  await visit().refresh();
  expect([tally(kept()!).judged, server.received.length]).toEqual([2, 2]);
});

test('starting twice at once pays once', async () => {
  const { server, named, visit } = await setUp();
  await Promise.all([visit(), visit()].map((judging) => judging.start('Sums', named('first'), NO_CAP)));
  expect(server.received).toHaveLength(2);
});

test('a judge that an older release stored is found', async () => {
  const { engine, project, named, visit, kept } = await setUp();
  const id = hashOf(JSON.stringify([SPEC.trim(), project.files])).slice(0, 12);
  const begun = judgeRun({ title: 'Sums', spec: SPEC, files: project.files }, named('old'), NO_CAP);
  await (await engine.create({ ...begun, contents: project.contents, id })).run();
  await visit().refresh();
  expect(kept()?.judge).toBe('old');
});
