import { standingsOf } from '../run/acceptance/standing.ts';
import { testsWith } from '../run/check.ts';
import type { Commit, RunEvent } from '../run/events.ts';
import { withIds } from '../run/program.ts';
import { currentInstruction, type RunState } from '../run/state.ts';
import { instructionsFor } from './acceptance/extend.ts';
import { listOfRequests } from './acceptance/listing.ts';
import { prove } from './acceptance/prove.ts';
import { redacted } from './acceptance/redact.ts';
import { ask, settle } from './ask.ts';
import { answerCall } from './calls.ts';
import { check } from './check.ts';
import { CodeReader } from './code-reader.ts';
import type { Action } from './decide.ts';
import type { Environment } from './environment.ts';
import { giveFeedback } from './feedback.ts';
import type { KindRules } from './kind.ts';
import { openContext } from './opening.ts';
import { handleOverflow } from './overflow.ts';
import { roleOf } from './roles/index.ts';
import { restartStalled } from './stall.ts';
import { withNextInstruction } from './strategies/index.ts';

/** A repair that is given up must not leave the project worse than it found it. */
function skip(state: RunState): RunEvent {
  const { about, before } = currentInstruction(state) ?? {};
  const hadPassed = new Set(testsWith(before?.check ?? null, 'passed').map(({ id }) => id));
  const isSound =
    state.checkIsCurrent &&
    !state.findings.some(({ severity }) => severity === 'failure') &&
    !standingsOf(state).some(({ broken }) => broken.some(({ id }) => hadPassed.has(id)));
  const undoes = about !== undefined && !isSound;
  return { type: 'skipped', by: 'machine', ...(undoes && { undoes }) };
}

async function carryOut(action: Action, state: RunState, kind: KindRules, environment: Environment): Promise<Commit> {
  switch (action.type) {
    case 'open':
      return { events: await openContext(state, kind, environment) };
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
      return { events: [skip(state)] };
    case 'extend':
      return {
        events: [{ type: 'planned', instructions: withIds(instructionsFor(action.step, state), state), by: 'machine' }],
      };
    case 'list':
      return { events: [{ type: 'required', requirements: listOfRequests(state), by: 'spec' }] };
    case 'prove':
      return { events: [{ type: 'proved', proof: await prove(state, kind, environment) }] };
    case 'halt':
      return { events: [{ type: 'halted', ...action.halt }] };
    case 'stop':
      return { events: [] };
  }
}

/** Carries out one action. It changes nothing itself: all that happened is in the commit. */
export async function perform(
  action: Action,
  state: RunState,
  kind: KindRules,
  environment: Environment,
): Promise<Commit> {
  const commit = await carryOut(action, state, kind, environment);
  if (!roleOf(state).isBlind) return commit;
  const code = new CodeReader(environment.syntax, environment.read, kind);
  return { ...commit, events: await redacted(commit.events, state, code, kind) };
}
