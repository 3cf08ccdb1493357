import type { Halt } from '../run/events.ts';
import { BUILDER } from '../run/settings.ts';
import { modelOf, type RunState } from '../run/state.ts';
import type { Role } from './roles/role.ts';
import { whyOverBudget } from './spending.ts';
import { strategyOf } from './strategies/index.ts';

export const MAX_SETBACKS = 30;
/** Replies without a step forward, before a fresh context and before a pause. */
const STALL = { restart: 10, pause: 20 };
const MAX_IDLE_REPLIES = 8;
const MAX_OVERFLOWS_RUNNING = 5;

/** Other roles have a limit of replies, and no checks to make progress on. */
const isWatched = ({ settings }: RunState): boolean => settings.role === BUILDER;

/** The methods that L2MAC is compared with keep their own way with a context. */
export function needsFreshStart(state: RunState): boolean {
  const { effort, context, settings } = state;
  const isDue = effort.stall.replies >= STALL.restart && !effort.stall.hasRestarted;
  return isDue && isWatched(state) && !settings.strategy && context?.summarising === false;
}

/** A model may refuse in plain words, which nothing marks as a refusal. */
function lastWords({ context }: RunState): string {
  const said = context?.messages.findLast(({ role }) => role === 'assistant')?.text.trim();
  return said ? ` It last wrote: “${said.replaceAll(/\s+/g, ' ').slice(0, 200).toWellFormed()}”` : '';
}

export function haltForLackOfProgress(state: RunState): Halt | null {
  const { effort, phase, current } = state;
  const subject = phase === 'planning' ? 'Planning' : `Step ${current + 1}`;
  if (effort.setbacks >= MAX_SETBACKS && !strategyOf(state).outlastsSetbacks)
    return {
      reason: 'stuck',
      message: `${subject} met ${MAX_SETBACKS} setbacks (restarts, refused completions and repeats) without finishing.`,
    };
  if (effort.idleReplies >= MAX_IDLE_REPLIES)
    return {
      reason: 'stuck',
      fault: 'no-tools',
      message: `${subject} got ${MAX_IDLE_REPLIES} replies in a row with no usable tool call: each was plain text, malformed or cut off.${lastWords(state)} ${modelOf(state).model} may be unwilling, or too weak at calling tools. Try another model.`,
    };
  if (effort.stall.replies >= STALL.pause && isWatched(state)) {
    const [failure] = effort.stall.attempts.at(-1)?.failures ?? [];
    const still = failure
      ? ` What still fails${failure.path ? `, in ${failure.path}` : ''}: ${failure.message.slice(0, 200).replace(/\.?$/, '.')}`
      : '';
    return { reason: 'stuck', message: `${subject} got no further in ${STALL.pause} replies.${still}` };
  }
  if (effort.overflowsRunning >= MAX_OVERFLOWS_RUNNING)
    return {
      reason: 'error',
      fault: 'overflow',
      message: `The provider refuses even a fresh context as too large, so its real window, or its limit for one minute, is far below the ${modelOf(state).window.toLocaleString('en')} tokens in the settings. Raise it there, or choose another model.`,
    };
  return null;
}

/** Whether a role with a limit of replies leaves this instruction undone, and goes on with the next. */
export function givesUp(state: RunState, { maxReplies, isInVain }: Role, halt: Halt | null): boolean {
  if (maxReplies === undefined || state.phase !== 'executing') return false;
  return state.effort.replies >= maxReplies || halt?.reason === 'stuck' || (isInVain?.(state) ?? false);
}

export function haltBeforeRequest({ settings, totals }: RunState): Halt | null {
  const { maxReplies } = settings;
  if (maxReplies !== undefined && totals.calls - (totals.brokenCalls ?? 0) >= maxReplies)
    return { reason: 'budget', message: `The model has used all of its ${maxReplies} replies.` };
  const message = whyOverBudget('run', settings, totals);
  return message === null ? null : { reason: 'budget', message };
}
