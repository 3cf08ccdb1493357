import type { Commit } from '../run/events.ts';
import type { RunState } from '../run/state.ts';
import { ask } from './ask.ts';
import { CHECKERS } from './checkers/index.ts';
import type { Action } from './decide.ts';
import type { Environment } from './environment.ts';
import { openContext } from './opening.ts';
import { handleOverflow } from './overflow.ts';
import { remark } from './feedback.ts';
import { withNextInstruction } from './strategies/index.ts';
import { answerCall } from './tools/toolbox.ts';

/** Carries out one action. It changes nothing itself: all that happened is in the commit. */
export async function perform(action: Action, state: RunState, environment: Environment): Promise<Commit> {
  switch (action.type) {
    case 'open':
      return { events: openContext(state, await environment.runtime.describe?.(environment.signal)) };
    case 'ask':
      return { events: await ask(state, environment) };
    case 'call':
      return withNextInstruction(state, await answerCall(state, environment));
    case 'check':
      return { events: await CHECKERS[state.settings.domain](state, environment) };
    case 'remark':
      return { events: remark(state) };
    case 'overflow':
      return withNextInstruction(state, { events: handleOverflow(state) });
    case 'skip':
      return { events: [{ type: 'skipped' }] };
    case 'halt':
      return { events: [{ type: 'halted', ...action.halt }] };
    case 'stop':
      return { events: [] };
  }
}
