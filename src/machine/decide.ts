import { acceptanceStep, type Extension } from '../run/acceptance/next-step.ts';
import { isProvisional } from '../run/check.ts';
import type { Halt } from '../run/events.ts';
import { awaitsCheck, awaitsUser, programIsFinished, type RunState } from '../run/state.ts';
import { needsCheck } from './calls.ts';
import { feedbackOwed, owesFeedback } from './feedback.ts';
import type { KindRules } from './kind.ts';
import { roleOf } from './roles/index.ts';
import { givesUp, haltBeforeRequest, haltForLackOfProgress, needsFreshStart } from './stops.ts';
import { strategyOf } from './strategies/index.ts';
import { leavesRoomToReply } from './window.ts';

export type Action =
  | { type: 'open' | 'ask' | 'call' | 'check' | 'feedback' | 'overflow' | 'restart' | 'settle' | 'skip' | 'stop' }
  | { type: 'halt'; halt: Halt }
  | { type: 'list' | 'prove' }
  | { type: 'extend'; step: Extension };

/** A check that was cut short, or lacked its packages, is shown once and then made again. */
function hasCheckToShow({ check, checkIsCurrent, hasRepliedSinceCheck }: RunState): boolean {
  return checkIsCurrent && !(check && isProvisional(check) && hasRepliedSinceCheck);
}

/** The program extends itself until each requirement has been examined and, if need be, repaired. */
function afterProgram(state: RunState): Action {
  const step = acceptanceStep(state);
  return step === null ? { type: 'stop' } : 'requirements' in step ? { type: 'extend', step } : step;
}

/** The control unit: what to do next, from the state and the kind of project alone. */
export function decide(state: RunState, kind: KindRules): Action {
  const { context } = state;
  const isUnchecked = awaitsCheck(state);
  if (state.inFlight) return { type: 'settle' };
  if (state.halt || awaitsUser(state)) return { type: 'stop' };
  if (programIsFinished(state)) return isUnchecked ? { type: 'check' } : afterProgram(state);

  // Finish with the model's last reply: run its calls, check what they wrote, and say how that went.
  const [call] = context?.pending ?? [];
  if (call) return { type: needsCheck(call, state, kind) && !hasCheckToShow(state) ? 'check' : 'call' };
  if (feedbackOwed(state, kind) === 'write' && isUnchecked) return { type: 'check' };
  if (owesFeedback(state, kind)) return { type: 'feedback' };

  const stuck = haltForLackOfProgress(state);
  if (givesUp(state, roleOf(state), stuck)) return { type: 'skip' };
  if (stuck) return { type: 'halt', halt: stuck };
  if (needsFreshStart(state)) return { type: 'restart' };

  // Each instruction gets a fresh context, and a full context is traded for a summary.
  if (!context) return { type: state.files.size > 0 && isUnchecked ? 'check' : 'open' };
  if (context.overflowed || (!context.summarising && !leavesRoomToReply(state)))
    return { type: strategyOf(state).readsCheck?.(state) && !state.checkIsCurrent ? 'check' : 'overflow' };

  const halt = haltBeforeRequest(state);
  return halt ? { type: 'halt', halt } : { type: 'ask' };
}
