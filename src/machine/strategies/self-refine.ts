// Self-Refine (Madaan et al., 2023): the model criticises its own work, with no test run, and rewrites it.
import { clip } from '../tokens.ts';
import { summaryRoom } from '../window.ts';
import { notesSoFar, reading, type Strategy } from './strategy.ts';

const ROUNDS = 3;
const SATISFIED = /^\W*nothing to improve\b/i;

const CRITICISE = `Read the project, and criticise it against the spec: what is missing, wrong or untested. Call complete_instruction with that feedback as its summary, or with NOTHING TO IMPROVE.`;

export const selfRefine: Strategy = {
  endsWhenFull: true,
  next(state) {
    const { current, program } = state;
    if (current % 2 === 1) return current < 2 * ROUNDS ? reading(CRITICISE) : null;
    const feedback = program.at(-1)?.summary.trim();
    if (!feedback || SATISFIED.test(feedback)) return null;
    const history = notesSoFar(state).map((note, index) => `Feedback ${index + 1}:\n${clip(note, summaryRoom(state))}`);
    return [...history, 'Improve the project as the last feedback says. Then call complete_instruction.'].join('\n\n');
  },
};
