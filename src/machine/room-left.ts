// A model cannot count its own context, and a reply that overruns the window is lost whole.
import type { RunState } from '../run/state.ts';
import { countTokens } from './tokens.ts';
import { requestTokens, windowOf } from './window.ts';

/** With more room than this, few replies come near it. */
const AMPLE = 10_000;

/** Ends a message that is about to join the context with the room that it leaves, if that is little. */
export function withRoomLeft(text: string, state: RunState): string {
  const left = windowOf(state) - requestTokens(state) - countTokens(text);
  const writes = state.brief?.tools.some(({ name }) => name === 'write_files');
  // Under a quarter of the window, a summary is asked for instead.
  if (!writes || left > AMPLE || left < windowOf(state) / 4) return text;
  const lines = Math.floor(left / 150) * 10;
  const advice = state.context
    ? ''
    : ' What you view takes from it, so view only what you need. A longer reply is lost, so write in parts. Leave nothing out to fit: when room runs out, you go on in a fresh context.';
  return `${text}\n[Room for your next reply: about ${lines * 14} tokens, or ${lines} lines.${advice}]`;
}
