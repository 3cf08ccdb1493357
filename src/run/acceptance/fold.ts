// The part of the fold that tracks requirements, the examiner's claims and disputes.
import type { EventOf } from '../events.ts';
import type { Instruction, RunState } from '../state.ts';
import type { Claim, Dispute } from './shapes.ts';

export function setRequirements(state: RunState, { requirements, by }: EventOf<'required'>): RunState {
  const ids = new Set(requirements.map(({ id }) => id));
  const gone = state.requirements.filter(({ id }) => !ids.has(id));
  const retired = [...state.retired, ...gone.map((each) => ({ ...each, by: by === 'user' ? by : ('model' as const) }))];
  return { ...state, requirements, retired };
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
  if (about?.disputed) return withRulings(state, (test) => (disputed.has(test) ? 'upheld' : null));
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
