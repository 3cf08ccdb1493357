import { expect, test } from 'vitest';
import { newRun } from '../../test/support/harness.ts';
import { program, write } from '../../test/support/script.ts';
import { beginEdit, rebaseEdit } from './plan-edit.ts';
import { addInstructions, PlanMovedOn, replan, rollBack } from './steering.ts';

async function runAfter(finished: number) {
  const run = await newRun(program([write({ test_a: 'pass one' })]), { program: ['One.', 'Two.', 'Three.'] });
  await run.drive(() => run.count('completed') === finished);
  return { ...run, texts: () => run.journal.state.program.map(({ text }) => text) };
}

test('text that was typed into an instruction which has since finished can be saved as a new one', async () => {
  const run = await runAfter(0);
  const edit = beginEdit(run.journal.state);
  edit.instructions[1].text = 'Two, better.';
  await run.drive(() => run.count('completed') === 2);
  await run.steer(addInstructions(['Four.']));
  await expect(run.steer(replan(edit.instructions, edit.seen))).rejects.toThrow(PlanMovedOn);

  const { from, instructions, seen } = rebaseEdit(edit, run.journal.state);
  await run.steer(replan(instructions, seen));
  expect([from, run.texts()]).toEqual([2, ['One.', 'Two.', 'Two, better.', 'Three.', 'Four.']]);
});

test('an edit outlasts a rollback, with what it removed and added', async () => {
  const run = await runAfter(1);
  const edit = beginEdit(run.journal.state);
  edit.instructions = [{ text: 'New.' }, edit.instructions[1]];
  await run.steer(rollBack(1));
  const { instructions, seen } = rebaseEdit(edit, run.journal.state);
  await run.steer(replan(instructions, seen));
  expect(run.texts()).toEqual(['One.', 'New.', 'Three.']);
});
