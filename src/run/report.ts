import { countPreexisting, countTests, hasFailures, type TestCounts } from './check.ts';
import type { Totals } from './messages.ts';
import { awaitsCheck, isChecked, programIsFinished, type RunState } from './state.ts';
import type { Received } from './store.ts';

/** What the log says of a run. An `unfinished` run is running while a tab holds its lock, and paused otherwise. */
export type RunStatus = 'unfinished' | 'review' | 'complete' | 'stuck' | 'budget' | 'error';

export function statusOf(state: RunState): RunStatus {
  if (state.halt) return state.halt.reason;
  if (state.phase === 'review') return 'review';
  return programIsFinished(state) && !awaitsCheck(state) ? 'complete' : 'unfinished';
}

/** A received run's state, with our own check in place of the sender's once there is one. */
export function withVerification(state: RunState, received: Received | null): RunState {
  return received?.verified ? { ...state, check: received.verified, checkIsCurrent: true } : state;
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
  /**
   * `green`: finished, with passing tests and nothing to own up to. `caveats`: passing, but see the lists below.
   * `unchecked`: an errand or plain text, of which nothing is known but that it ended.
   */
  verdict: 'green' | 'caveats' | 'failing' | 'unchecked' | null;
  model: string;
  instructions: { finished: number; total: number };
  tests: TestCounts;
  errors: number;
  droppedTests: string[];
  /** Instruction numbers, from 1. */
  untested: number[];
  skipped: number[];
  usage: UsageReport;
}

export function summarise(state: RunState): RunSummary {
  const numbersOf = (outcome: string): number[] =>
    state.program.flatMap((instruction, index) => (instruction.outcome === outcome ? [index + 1] : []));
  const status = statusOf(state);
  const tests = countTests(state.check);
  const [untested, skipped] = [numbersOf('untested'), numbersOf('skipped')];
  const old = countPreexisting(state.check);
  const hasCaveats =
    tests.passed === 0 ||
    state.check?.unready !== undefined ||
    state.check?.isPartial === true ||
    state.dropped.length + untested.length + skipped.length + old.tests + old.lint > 0;
  const isFailing = state.check !== null && hasFailures(state.check);
  const judged = isFailing ? 'failing' : hasCaveats ? 'caveats' : 'green';
  return {
    status,
    verdict: status !== 'complete' ? null : isChecked(state.settings) ? judged : 'unchecked',
    model: state.settings.model.model,
    instructions: { finished: state.current, total: state.program.length },
    tests,
    errors: state.check?.lint.length ?? 0,
    droppedTests: state.dropped.map((test) => test.id),
    untested,
    skipped,
    usage: reportUsage(state.totals),
  };
}
