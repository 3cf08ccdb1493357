// The part of the fold that knows what an imported project was like before the run.
import type { CheckReport, TestResult } from './check.ts';
import type { EventOf } from './events.ts';
import type { RunState, Work } from './state.ts';
import { withCheck } from './test-history.ts';

const NO_CHECK: CheckReport = { tests: [], lint: [], aborted: null, notes: [] };

export function markOrigin(state: RunState, { type: _type, ...imported }: EventOf<'imported'>): RunState {
  return { ...state, origin: { ...imported, files: state.files, baseline: null } };
}

/** The results join the last accepted check, so the gates treat them as they do the model's own tests. */
export function addBaseline(state: RunState, { tests, paths, aborted, lacksPackages }: EventOf<'baselined'>): RunState {
  const { origin } = state;
  if (!origin) throw new Error('The log takes a baseline of a project that was not imported.');
  const earlier = origin.baseline;
  const { tried = [], unfinished = [] } = earlier?.narrowed ?? {};
  const why = earlier?.narrowed?.why ?? aborted;
  const narrowed =
    why === null
      ? null
      : { why, tried: [...tried, ...paths], unfinished: [...unfinished, ...(aborted === null ? [] : paths)] };

  const accepted = state.accepted ?? NO_CHECK;
  const results = new Map<string, TestResult>(accepted.tests.map((test) => [test.id, test]));
  for (const test of tests)
    if (results.get(test.id)?.outcome !== 'passed')
      results.set(test.id, test.outcome === 'failed' ? { ...test, isPreexisting: true } : test);
  return {
    ...state,
    origin: { ...origin, baseline: { narrowed, ...(lacksPackages && { lacksPackages }) } },
    accepted: { ...accepted, tests: [...results.values()] },
    testHistory: withCheck(state.testHistory, origin.files, { ...NO_CHECK, tests, aborted, lacksPackages }),
  };
}

/** Forgets a baseline that someone else may have made up, so that it is taken again here. */
export function withoutBaseline<Known extends Pick<Work, 'origin' | 'accepted'>>(work: Known): Known {
  const { origin, accepted } = work;
  if (!origin) return work;
  return {
    ...work,
    origin: { ...origin, baseline: null },
    accepted: accepted && { ...accepted, tests: accepted.tests.filter((test) => !test.isPreexisting) },
  };
}
