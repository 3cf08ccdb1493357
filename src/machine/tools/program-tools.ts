import { z } from 'zod';
import { countTests, hasFailures, type CheckReport } from '../../run/check.ts';
import type { EventOf } from '../../run/events.ts';
import { isChecked, type RunState } from '../../run/state.ts';
import { describeCheck } from '../check-text.ts';
import { describeDropped, droppedTests } from '../guards/dropped-tests.ts';
import { awaitingLockedTests, lockedTestsNotRun } from '../guards/locked-tests.ts';
import { strategyOf } from '../strategies/index.ts';
import { fitsIn } from '../tokens.ts';
import { noticeRoom, windowOf } from '../window.ts';
import { accept, refuseIfEarly } from './completion.ts';
import { defineTool, failed, invalid, ok, type Answer } from './tool.ts';

export const submitPlan = defineTool({
  name: 'submit_plan',
  description: 'Submit the instructions, in order.',
  schema: z.object({ instructions: z.array(z.string().trim().min(1)).min(1) }),
  run({ instructions }, { state }) {
    const limit = state.settings.maxInstructions ?? Infinity;
    if (instructions.length > limit)
      return invalid(`That is ${instructions.length} instructions and the limit is ${limit}. Merge some; drop none.`);
    const room = Math.floor(windowOf(state) / 8);
    const tooLong = instructions.findIndex((text) => !fitsIn(text, room));
    if (tooLong >= 0) return invalid(`Instruction ${tooLong + 1} is over ${room} tokens. Shorten it.`);
    return { ...ok('Plan accepted.'), effects: [{ type: 'planned', instructions, by: 'model' }] };
  },
});

function refuse(cause: EventOf<'refused'>['cause'], reason: string, tests: string[] = []): Answer {
  return { ...failed(`Not accepted. ${reason}`), effects: [{ type: 'refused', cause, tests }] };
}

function judge(state: RunState, check: CheckReport, summary: string): Answer {
  const room = noticeRoom(state);
  if (hasFailures(check) && !awaitingLockedTests(state, check))
    return { ...refuse('failing', describeCheck(check, room)), showsCheck: true };

  const notRun = lockedTestsNotRun(state, check);
  if (notRun.length > 0)
    return refuse('failing', `No test ran from the user’s locked ${notRun.join(', ')}. They must run and pass.`);

  const dropped = droppedTests(state.accepted, check);
  const warned = new Set(state.effort.warnedDropped);
  if (dropped.some((id) => !warned.has(id))) {
    const advice =
      'Restore them. If the spec really makes them obsolete, complete again: the user will see them as dropped.';
    return refuse('dropped', `${describeDropped(dropped, room)}\n${advice}`, dropped);
  }

  const untested = countTests(check).passed === 0;
  if (untested && !state.effort.warnedUntested)
    return refuse(
      'untested',
      'No test runs and passes. Add tests. If there is nothing to test yet, complete again: the user will see this instruction as untested.',
    );

  const isLast = state.current >= state.program.length - 1;
  if (isLast && check.unready && !state.effort.warnedUnready) return refuse('unready', check.unready);
  return accept(summary, { untested, dropped });
}

export const completeInstruction = defineTool({
  name: 'complete_instruction',
  description: 'Finish the instruction. The summary, of at most 150 words, is all that the next one is told of it.',
  schema: z.object({ summary: z.string() }),
  needsCheck: (state) => isChecked(state.settings) || strategyOf(state).readsCheck?.(state) === true,
  run({ summary }, { state }) {
    const refusal = refuseIfEarly(state);
    if (refusal) return refusal;
    if (state.effort.hintsTold < state.effort.hints.length)
      return failed('Not accepted yet: the user has more to say.');
    if (!isChecked(state.settings)) return accept(summary);
    if (!state.check) throw new Error('A completion cannot be judged without a check.');
    return judge(state, state.check, summary);
  },
});
