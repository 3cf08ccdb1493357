// What follows a request that gave no reply: a wait, a smaller window or a pause.
import type { EventOf, RunEvent } from '../run/events.ts';
import type { FaultKind, ModelFault } from '../run/model.ts';
import { MIN_WINDOW, windowWithin } from '../run/settings.ts';
import type { RunState } from '../run/state.ts';
import { allowedWindow } from './window.ts';

/** How often each kind of fault is tried again before the run pauses. */
const RETRIES: Partial<Record<FaultKind, number>> = {
  'rate-limit': 8,
  server: 6,
  cut: 4,
  malformed: 4,
  stall: 2,
  loop: 1,
  unreachable: 2,
};
/** Time cures these, so their own messages name no next step. */
const PASSING: FaultKind[] = ['rate-limit', 'server', 'cut'];
const FIRST_WAIT_MS = 1000;
const MAX_BACKOFF_MS = 60_000;
/** A provider that asks for a longer wait than this is out for the day, and the run pauses instead. */
const MAX_WAIT_MS = 600_000;

type Charge = Pick<EventOf<'faulted'>, 'usage' | 'cost' | 'guessed'>;

/** In milliseconds. Time counts while the run is paused too, and a clock that was set back does not lengthen it. */
export function waitLeft({ retry }: RunState): number {
  const { waitMs = null, retryAt = Infinity } = retry?.fault ?? {};
  return Math.max(0, Math.min(waitMs ?? 0, retryAt - Date.now()));
}

/** If the window was within the limit already, the provider counts more than we do, and it shrinks further. */
function fitToPlan(state: RunState, planLimit: number, said: string, charge: Charge): RunEvent[] {
  const window = windowWithin(Math.min(planLimit, allowedWindow(state)));
  const faulted = { type: 'faulted', ...charge, waitMs: null } as const;
  if (window >= MIN_WINDOW) {
    const message = `${said} The run goes on in a window of ${window.toLocaleString('en')} tokens.`;
    return [{ ...faulted, kind: 'overflow', message, window }];
  }
  const message = `${said} That is too few to build with. Raise the plan there, or choose another model.`;
  return [
    { ...faulted, kind: 'credit', message },
    { type: 'halted', reason: 'error', fault: 'credit', message },
  ];
}

function nextStep(kind: FaultKind, wait: number): string {
  if (wait > MAX_WAIT_MS) return ` It asks for a wait of ${Math.ceil(wait / 60_000)} minutes. Resume after that.`;
  return PASSING.includes(kind) ? ' Trying again has not helped. Resume later, or choose another model.' : '';
}

export function recordFault(state: RunState, { kind, message, details }: ModelFault, charge: Charge): RunEvent[] {
  if (details.planLimit !== undefined) return fitToPlan(state, details.planLimit, message, charge);
  const tries = state.retry?.kinds.filter((earlier) => earlier === kind).length ?? 0;
  const wait = Math.ceil(details.retryAfterMs ?? Math.min(FIRST_WAIT_MS * 2 ** tries, MAX_BACKOFF_MS));
  const faulted = { type: 'faulted', kind, message, ...charge, waitMs: null } as const;
  if (tries < (RETRIES[kind] ?? 0) && wait <= MAX_WAIT_MS)
    return [{ ...faulted, waitMs: wait, retryAt: Date.now() + wait }];
  if (kind === 'overflow' || kind === 'stopped') return [faulted];
  return [faulted, { type: 'halted', reason: 'error', fault: kind, message: message + nextStep(kind, wait) }];
}
