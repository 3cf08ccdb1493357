import { acceptanceStep } from './acceptance/next-step.ts';
import type { Proof } from './acceptance/shapes.ts';
import { countTests, type GatedCheck, type TestCounts } from './check.ts';
import { labelsOf } from './findings.ts';
import type { Totals } from './messages.ts';
import { awaitsCheck, awaitsUser, programIsFinished, type RunState } from './state.ts';
import { findingsOf, verdictOf, type Verdict } from './verdict.ts';

/** What the log says of a run. An `unfinished` run is running while a tab holds its lock, and paused otherwise. */
export type RunStatus = 'unfinished' | 'approval' | 'complete' | 'stuck' | 'budget' | 'error';

export function statusOf(state: RunState): RunStatus {
  if (state.halt) return state.halt.reason;
  if (awaitsUser(state)) return 'approval';
  return programIsFinished(state) && !awaitsCheck(state) && !acceptanceStep(state) ? 'complete' : 'unfinished';
}

export interface Verified extends GatedCheck {
  /** Absent from a run that has no examiner. */
  proof?: Proof;
}

export interface Received {
  /** Our own check of its final files, once the user has asked for one. */
  verified: Verified | null;
}

/** A received run's state, with our own check in place of the sender's once there is one. */
export function withVerification(state: RunState, received: Received | null): RunState {
  if (!received?.verified) return state;
  const { report, findings, proof = null } = received.verified;
  // What fails here is not going to be repaired.
  const acceptance = state.settings.acceptance && { ...state.settings.acceptance, repairs: 0 };
  return {
    ...state,
    settings: { ...state.settings, acceptance },
    check: report,
    checkIsCurrent: true,
    findings,
    proof,
  };
}

/** Usage for people and scripts: what was not reported is null, never 0. */
export interface UsageReport {
  calls: number;
  inputTokens: number | null;
  cachedInputTokens: number | null;
  outputTokens: number | null;
  cost: number | null;
}

export function reportUsage(totals: Totals): UsageReport {
  const ifMetered = (tokens: number): number | null => (totals.unmeteredCalls > 0 ? null : tokens);
  return {
    calls: totals.calls,
    inputTokens: ifMetered(totals.input),
    cachedInputTokens: ifMetered(totals.cacheRead),
    outputTokens: ifMetered(totals.output),
    cost: totals.unpricedCalls > 0 ? null : totals.cost,
  };
}

export interface RunSummary {
  status: RunStatus;
  /** Its program has ended, and all that it lacks is a check of the files as they are now. */
  needsCheck?: true;
  /** Null until it is complete. */
  verdict: Verdict | null;
  model: string;
  instructions: { finished: number; total: number };
  tests: TestCounts;
  errors: number;
  /** A label for each kind of caveat, such as “3 tests dropped”. */
  caveats: string[];
  usage: UsageReport;
}

/** A request that has left is not in the totals yet. If it has no price, their cost is not the run's. */
function usageOf({ totals, inFlight }: RunState): UsageReport {
  return { ...reportUsage(totals), ...(inFlight?.cost === null && { cost: null }) };
}

export function summarise(state: RunState): RunSummary {
  const [status, findings] = [statusOf(state), findingsOf(state)];
  return {
    status,
    ...(status === 'unfinished' && programIsFinished(state) && awaitsCheck(state) && { needsCheck: true }),
    verdict: status === 'complete' ? verdictOf(findings, state.isChecked) : null,
    model: state.settings.model.model,
    instructions: { finished: state.current, total: state.program.length },
    tests: countTests(state.check),
    errors: state.check?.lint.length ?? 0,
    caveats: labelsOf(findings.filter(({ severity }) => severity === 'caveat')),
    usage: usageOf(state),
  };
}
