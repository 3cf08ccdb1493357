import type { Halt } from '../run/events.ts';
import { awaitsCheck, programIsFinished, type RunState } from '../run/state.ts';
import { strategyOf } from './strategies/index.ts';
import { owesFeedback } from './feedback.ts';
import { givesUp, haltBeforeRequest, haltForLackOfProgress } from './stops.ts';
import { needsCheck } from './tools/toolbox.ts';
import { leavesRoomToReply } from './window.ts';

export type Action =
  { type: 'open' | 'ask' | 'call' | 'check' | 'remark' | 'overflow' | 'skip' | 'stop' } | { type: 'halt'; halt: Halt };

/** The control unit: what to do next, from the state alone. */
export function decide(state: RunState): Action {
  const { context } = state;
  const isUnchecked = awaitsCheck(state);
  if (state.halt || state.phase === 'review') return { type: 'stop' };
  if (programIsFinished(state)) return { type: isUnchecked ? 'check' : 'stop' };

  // Finish with the model's last reply: run its calls, check what they wrote, and say how that went.
  const [call] = context?.pending ?? [];
  if (call) return { type: needsCheck(state, call) && !state.checkIsCurrent ? 'check' : 'call' };
  if (context?.feedbackDue === 'write' && isUnchecked) return { type: 'check' };
  if (owesFeedback(state)) return { type: 'remark' };

  const stuck = haltForLackOfProgress(state);
  if (givesUp(state, stuck)) return { type: 'skip' };
  if (stuck) return { type: 'halt', halt: stuck };

  // Each instruction gets a fresh context, and a full context is traded for a summary.
  if (!context) return { type: state.files.size > 0 && isUnchecked ? 'check' : 'open' };
  if (context.overflowed || (!context.summarising && !leavesRoomToReply(state)))
    return { type: strategyOf(state).readsCheck?.(state) && !state.checkIsCurrent ? 'check' : 'overflow' };

  const halt = haltBeforeRequest(state);
  return halt ? { type: 'halt', halt } : { type: 'ask' };
}
