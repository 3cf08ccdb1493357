// Reflexion (Shinn et al., 2023): the model's own tests judge each trial, and it keeps a lesson from each failure.
import { countTests, hasFailures } from '../../run/check.ts';
import { describeCheck } from '../check-text.ts';
import { clip } from '../tokens.ts';
import { noticeRoom, summaryRoom } from '../window.ts';
import { notesSoFar, reading, type Strategy } from './strategy.ts';

const RETRIES = 3;

const REFLECT = `Work out why this attempt failed. Call complete_instruction with a few sentences as its summary: the cause, and what to do differently next time.`;

export const reflexion: Strategy = {
  endsWhenFull: true,
  readsCheck: ({ current }) => current % 2 === 0,
  next(state) {
    const { current, check } = state;
    if (!check || (!hasFailures(check) && countTests(check).passed > 0) || current > 2 * RETRIES) return null;
    const result = describeCheck(check, noticeRoom(state));
    if (current % 2 === 1) return reading(`${result}\n\n${REFLECT}`);
    const lessons = notesSoFar(state).map((note, index) => `Lesson ${index + 1}:\n${clip(note, summaryRoom(state))}`);
    return [result, ...lessons, 'Try again with these lessons in mind. Then call complete_instruction.'].join('\n\n');
  },
};
