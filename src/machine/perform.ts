import type { Commit } from '../run/events.ts';
import type { RunState } from '../run/state.ts';
import { ask, settle } from './ask.ts';
import { answerCall } from './calls.ts';
import { check } from './check.ts';
import type { Action } from './decide.ts';
import type { Environment } from './environment.ts';
import { giveFeedback } from './feedback.ts';
import type { KindRules } from './kind.ts';
import { openContext } from './opening.ts';
import { handleOverflow } from './overflow.ts';
import { restartStalled } from './stall.ts';
import { withNextInstruction } from './strategies/index.ts';

/** Carries out one action. It changes nothing itself: all that happened is in the commit. */
export async function perform(
  action: Action,
  state: RunState,
  kind: KindRules,
  environment: Environment,
): Promise<Commit> {
  switch (action.type) {
    case 'open':
      return { events: openContext(state, kind, await environment.runtime.describe?.(environment.signal)) };
    case 'ask':
      return { events: await ask(state, environment) };
    case 'call':
      return withNextInstruction(state, await answerCall(state, kind, environment));
    case 'check':
      return { events: await check(state, kind, environment) };
    case 'feedback':
      return { events: giveFeedback(state, kind) };
    case 'overflow':
      return withNextInstruction(state, { events: handleOverflow(state) });
    case 'restart':
      return { events: await restartStalled(state, environment.read) };
    case 'settle':
      return { events: settle(state) };
    case 'skip':
      return { events: [{ type: 'skipped', by: 'machine' }] };
    case 'halt':
      return { events: [{ type: 'halted', ...action.halt }] };
    case 'stop':
      return { events: [] };
  }
}
