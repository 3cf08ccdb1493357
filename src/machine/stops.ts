import type { Halt } from '../run/events.ts';
import type { Totals } from '../run/messages.ts';
import type { RunSettings } from '../run/settings.ts';
import type { RunState } from '../run/state.ts';

export const MAX_SETBACKS = 30;
const MAX_IDLE_REPLIES = 8;
const MAX_OVERFLOWS_RUNNING = 5;

export function haltForLackOfProgress({ effort, phase, current, settings }: RunState): Halt | null {
  const subject = phase === 'planning' ? 'Planning' : `Instruction ${current + 1}`;
  if (effort.setbacks >= MAX_SETBACKS)
    return {
      reason: 'stuck',
      message: `${subject} met ${MAX_SETBACKS} setbacks (restarts, refused completions and repeats) without finishing.`,
    };
  if (effort.idleReplies >= MAX_IDLE_REPLIES)
    return {
      reason: 'stuck',
      fault: 'no-tools',
      message: `${subject} got ${MAX_IDLE_REPLIES} replies in a row with no usable tool call: each was plain text, malformed or cut off. ${settings.model.model} may be too weak at calling tools. Try another model.`,
    };
  if (effort.overflowsRunning >= MAX_OVERFLOWS_RUNNING)
    return {
      reason: 'error',
      fault: 'overflow',
      message: `The provider refuses even a fresh context as too large, so its real window, or its limit for one minute, is far below the ${settings.model.window.toLocaleString('en')} tokens in the settings. Raise it there, or choose another model.`,
    };
  return null;
}

/** Whether a role with a `limit` of replies leaves this instruction undone, and goes on with the next. */
export function givesUp({ phase, effort }: RunState, limit: number | undefined, halt: Halt | null): boolean {
  return limit !== undefined && phase === 'executing' && (effort.replies >= limit || halt?.reason === 'stuck');
}

/** Why a run or an experiment may make no further request, or null. */
export function whyOverBudget(
  subject: 'run' | 'experiment',
  { maxCost, maxCalls }: Pick<RunSettings, 'maxCost' | 'maxCalls'>,
  { cost, unpricedCalls }: Pick<Totals, 'cost' | 'unpricedCalls'>,
): string | null {
  if (maxCost !== null && cost >= maxCost)
    return `The ${subject} has spent $${cost.toFixed(2)} and its cap is $${maxCost.toFixed(2)}. Raise the cap to go on.`;
  if (maxCalls !== null && unpricedCalls > 0 && unpricedCalls >= maxCalls)
    return `The ${subject} has made ${unpricedCalls} calls of unknown cost and its limit is ${maxCalls}. Raise the limit to go on.`;
  return null;
}

export function haltBeforeRequest({ settings, totals }: RunState): Halt | null {
  const { maxReplies } = settings;
  if (maxReplies !== undefined && totals.calls >= maxReplies)
    return { reason: 'budget', message: `The model has used all of its ${maxReplies} replies.` };
  const message = whyOverBudget('run', settings, totals);
  return message === null ? null : { reason: 'budget', message };
}
