import type { CheckReport } from './check.ts';

export type ProjectFiles = ReadonlyMap<string, string | Uint8Array>;

export interface JobLimits {
  seconds: number;
  signal: AbortSignal;
}

export interface Script {
  path: string;
  args: string[];
  stdin: string;
}

export interface ScriptResult {
  /** Standard output and error, in the order written. */
  output: string;
  exitCode: number | null;
  /** Why the script was ended before it exited. */
  aborted: string | null;
}

/**
 * A function from files and a job to a report; it keeps nothing between jobs. What project code does is always
 * in the report. A rejection means that the runtime itself could not work, or that the signal fired.
 */
export interface Runtime {
  /** What it has and lacks, for the model, where that is known only once it has started. */
  describe?(signal: AbortSignal): Promise<string | undefined>;
  check(files: ProjectFiles, limits: JobLimits): Promise<CheckReport>;
  run(files: ProjectFiles, script: Script, limits: JobLimits): Promise<ScriptResult>;
}
