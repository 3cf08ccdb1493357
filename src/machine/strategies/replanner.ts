// In the style of AutoGPT: the spec is pressed into a few goals, and each step plans anew from a rolling summary.
import { clip } from '../tokens.ts';
import { summaryRoom } from '../window.ts';
import { reading, type Strategy } from './strategy.ts';

const MAX_STEPS = 25;
const FINISHED = /^\W*ALL GOALS MET\b/;

export const STATE_GOALS = reading(
  `Restate the spec in six sentences at most: your role, then up to five goals. Call complete_instruction with them as its summary. You will not see the spec again.`,
);

const STEP = `Decide on the one next step towards the goals, and take it. Then call complete_instruction. Its summary replaces your notes: say what has been done so far, and what you now plan. If nothing is left, begin it with ALL GOALS MET.`;

export const replanner: Strategy = {
  next(state) {
    const [goals, ...steps] = state.program.map(({ summary }) => summary);
    const notes = steps.at(-1) ?? 'Nothing has been done yet.';
    if (FINISHED.test(notes) || steps.length >= MAX_STEPS) return null;
    const room = summaryRoom(state);
    return {
      text: `Your goals:\n${clip(goals ?? '', room)}\n\nYour notes:\n${clip(notes, room)}\n\n${STEP}`,
      role: 'stepper',
    };
  },
};
