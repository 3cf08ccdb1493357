// Running a project's tests many times over, each time from a clean start and with one file changed.
import type { TestResult } from './check.ts';

export interface Trial {
  /** They take the place of the project's own. */
  changed: ReadonlyMap<string, string>;
  /** The test files to run, or null for all. */
  paths: readonly string[] | null;
  /** The ids of the tests to run in them, or null for all. Others may run too. */
  tests: readonly string[] | null;
  stopsAtFailure: boolean;
  /** By its id, how long a test may take. */
  testSeconds?: ReadonlyMap<string, number>;
  /** The test that takes the probed loops past this many turns hangs. */
  maxTurns: number;
}

/** The `path` of a failure is that of the project's innermost frame. */
export interface TrialResult extends Pick<TestResult, 'id' | 'outcome' | 'path'> {
  seconds: number;
}

export interface TrialRun {
  /** In the order in which they ended. A test that was running at an abort has failed. */
  results: TrialResult[];
  aborted: 'timeout' | 'crash' | null;
  /** The probes that ran, by the test, suite or file that was running. Those that bear on all tests are under ''. */
  reached: Map<string, Set<number>>;
  /** How many turns the probed loops took. */
  turns: number;
}
