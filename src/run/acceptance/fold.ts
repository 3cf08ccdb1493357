// The part of the fold that tracks requirements, the examiner's claims and disputes.
import type { EventOf } from '../events.ts';
import { EXAMINER } from '../settings.ts';
import { currentInstruction, type Instruction, type RunState } from '../state.ts';
import type { Claim, Dispute, Requirement } from './shapes.ts';

/** An examiner at work would go on testing the words that it was given. */
export function rewordsExamined(state: RunState, now: readonly Requirement[]): boolean {
  const { role, about } = currentInstruction(state) ?? {};
  const wanted = new Set(role === EXAMINER ? about?.requirements : []);
  const texts = (all: readonly Requirement[]): string => JSON.stringify(all.filter(({ id }) => wanted.has(id)));
  return texts(state.requirements) !== texts(now);
}

export function setRequirements(state: RunState, { requirements, by }: EventOf<'required'>): RunState {
  const ids = new Set(requirements.map(({ id }) => id));
  const gone = state.requirements.filter(({ id }) => !ids.has(id));
  const retired = [...state.retired, ...gone.map((each) => ({ ...each, by: by === 'user' ? by : ('model' as const) }))];
  return { ...state, requirements, retired, context: rewordsExamined(state, requirements) ? null : state.context };
}

function withClaims(state: RunState, claims: readonly Claim[]): RunState {
  const replaced = new Set(claims.map(({ requirement }) => requirement));
  const others = state.claims.filter(({ requirement }) => !replaced.has(requirement));
  return { ...state, claims: [...others, ...claims], proof: null };
}

function withRulings(state: RunState, rulingOn: (test: string) => Dispute['ruling'] | undefined): RunState {
  return {
    ...state,
    disputes: state.disputes.map((each) => ({ ...each, ruling: each.ruling ?? rulingOn(each.test) ?? null })),
  };
}

export function addExamination(state: RunState, { claims, rulings = [] }: EventOf<'examined'>): RunState {
  const byTest = new Map(rulings.map(({ test, ruling }) => [test, ruling]));
  return withRulings(withClaims(state, claims), (test) => byTest.get(test));
}

/** An examiner that gave nothing is not asked again: its requirements have no test, and a disputed test stands. */
export function afterNoExamination(state: RunState, { about }: Instruction): RunState {
  const [disputed, wanted] = [new Set(about?.disputed), new Set(about?.requirements)];
  if (about?.disputed) return withRulings(state, (test) => (disputed.has(test) ? 'unruled' : null));
  const unexamined = state.requirements.filter(({ id }) => wanted.has(id));
  return withClaims(
    state,
    unexamined.map(({ id, text }) => ({ requirement: id, text, tests: [] })),
  );
}

export function addDispute(state: RunState, { test, reason }: EventOf<'disputed'>): RunState {
  return { ...state, disputes: [...state.disputes, { test, reason, request: state.followUps.length, ruling: null }] };
}

export function strike(state: RunState, { tests }: EventOf<'struck'>): RunState {
  const gone = new Set(tests);
  const claims = state.claims.map((each) => {
    const struck = [...(each.struck ?? []), ...each.tests.filter((id) => gone.has(id))];
    return struck.length > 0 ? { ...each, tests: each.tests.filter((id) => !gone.has(id)), struck } : each;
  });
  return { ...state, claims };
}

/** A judge who gives no verdict on a requirement leaves the earlier one standing. */
export function afterJudging({ lastJudged }: RunState, { features }: EventOf<'evaluated'>): RunState['lastJudged'] {
  if (!features) return lastJudged;
  const earlier = new Map(lastJudged?.requirements.map(({ text, verdict }) => [text, verdict]));
  const requirements = features.requirements.map((each) => ({
    ...each,
    verdict: each.verdict ?? earlier.get(each.text) ?? null,
  }));
  return { ...features, requirements };
}
