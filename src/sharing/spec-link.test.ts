import { expect, test } from 'vitest';
import { finishedRun } from '../../test/support/harness.ts';
import { program, write } from '../../test/support/script.ts';
import { addInstructions, followUp, replan, rollBack } from '../engine/steering.ts';
import { fold } from '../run/fold.ts';
import { atDepth } from './depth.ts';
import { readLink, writeLink } from './link.ts';

const SCRIPT = program([write({ test_a: 'pass one' })]);

async function received({ journal: { events, state, read } }: Awaited<ReturnType<typeof finishedRun>>) {
  const link = await writeLink(await atDepth('spec', { title: 'Run', events, state, read }));
  const bundle = await readLink(link.slice('#run='.length));
  expect(bundle.events).toHaveLength(1);
  const { spec, settings } = fold(bundle.events);
  return { spec, plan: settings.program };
}

test('a spec link holds the follow-ups and the sender’s own plan', async () => {
  const run = await finishedRun(SCRIPT, { program: ['My step.'] });
  await run.steer(followUp('Add a lid.'));
  expect(await received(run)).toEqual({
    spec: 'Build it.\n\n## Follow-up 1\n\nAdd a lid.',
    plan: ['My step.', 'Add a lid.'],
  });
  await run.drive();
  expect((await received(run)).plan).toEqual(['My step.', 'Build part 1.']);
});

test('a model’s plan is left out of a spec link until the sender rewrites it', async () => {
  const run = await finishedRun(SCRIPT);
  await run.steer(addInstructions([{ text: 'Mend this.', mends: ['finding'] }]));
  expect(await received(run)).toEqual({ spec: 'Build it.', plan: undefined });
  await run.steer(rollBack(1));
  const seen = run.journal.state.program;
  await run.steer(replan([{ ...seen[0], text: 'Reworded.' }], seen));
  expect((await received(run)).plan).toEqual(['Reworded.']);
});
