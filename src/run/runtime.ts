import type { Route, Visit } from './browsing.ts';
import type { CheckReport } from './check.ts';
import type { FileCoverage } from './evaluation.ts';
import type { Trial, TrialRun } from './trials.ts';

export type ProjectFiles = ReadonlyMap<string, string | Uint8Array>;

export interface JobLimits {
  seconds: number;
  signal: AbortSignal;
  /** The order of Python's sets must not be that of the last time, whatever the start then costs. */
  needsRandomSeed?: boolean;
  /** Gets all that a script has printed so far, as that grows, and once more when it ends or is stopped. */
  onOutput?: (soFar: string) => void;
}

export interface Script {
  path: string;
  args: string[];
  stdin: string;
}

/** The part of a project that a check covers. */
export interface Scope {
  lint: readonly string[];
  /** Test files, or null for all. */
  tests: readonly string[] | null;
}

export interface ScriptResult {
  /** Standard output and error, in the order written. */
  output: string;
  exitCode: number | null;
  /** Why the script was ended before it exited. */
  aborted: string | null;
}

export interface Trials {
  /** How many are worth running side by side. */
  lanes: number;
  run(trial: Trial, limits: JobLimits): Promise<TrialRun>;
  close(): void;
}

/**
 * A function from files and a job to a report; it keeps nothing between jobs. What project code does is always
 * in the report. A rejection means that the runtime itself could not work, or that the signal fired.
 */
export interface Runtime {
  /** What it has and lacks, for the model, where that is known only once it has started. */
  describe?(signal: AbortSignal): Promise<string | undefined>;
  check(files: ProjectFiles, limits: JobLimits, scope?: Scope): Promise<CheckReport>;
  /** Runs the tests again to see which statements they reach. Null where that cannot be told. */
  coverage?(files: ProjectFiles, limits: JobLimits, scope?: Scope): Promise<FileCoverage[] | null>;
  run(files: ProjectFiles, script: Script, limits: JobLimits): Promise<ScriptResult>;
  /** Starts the project's app afresh, and uses it. Null if it has nothing to show. */
  browse?(files: ProjectFiles, route: Route, limits: JobLimits): Promise<Visit | null>;
  /** Null where the tests cannot be run in that way. The caller closes them. */
  openTrials?(files: ProjectFiles): Promise<Trials | null>;
}
