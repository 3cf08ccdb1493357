// A model cannot count its own context, and a reply that overruns the window is lost whole.
import type { RunState } from '../run/state.ts';
import { SHOW } from './excerpts.ts';
import { strategyOf } from './strategies/index.ts';
import { countTokens } from './tokens.ts';
import { requestTokens, windowOf } from './window.ts';

/** With more room than this, few replies come near it. */
const AMPLE = 10_000;

const ADVICE =
  'What you view takes from it. A longer reply is lost, so write as much as fits, and the rest in the next. Leave nothing out to fit: when room runs out, you go on in a fresh context.';
/** A note that comes with the calls spares the call that would ask for one. */
const NOTE_AHEAD = `If a reply writes files and will not finish the instruction, begin it with a short note for that context: what is done once its calls succeed, what is left, and last "${SHOW}" with the few files that you must then see whole.`;

/** Of code, in a reply of so many tokens. */
export const linesIn = (tokens: number): number => Math.floor(tokens / 150) * 10;

/** Ends a message that is about to join the context with the room that it leaves, if that is little. */
export function withRoomLeft(text: string, state: RunState): string {
  const left = windowOf(state) - requestTokens(state) - countTokens(text);
  const writes = state.brief?.tools.some(({ name }) => name === 'write_files');
  // Under a quarter of the window, a summary is asked for instead.
  if (!writes || left > AMPLE || left < windowOf(state) / 4) return text;
  const lines = linesIn(left);
  const advice = state.context ? '' : ` ${ADVICE}${strategyOf(state).endsWhenFull ? '' : ` ${NOTE_AHEAD}`}`;
  return `${text}\n[Room for your next reply: about ${lines * 14} tokens, or ${lines} lines.${advice}]`;
}
