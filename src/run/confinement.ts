// Running code that may import only what an experiment allows.
import { z } from 'zod';
import type { TestResult } from './check.ts';
import type { JobLimits, ProjectFiles, Runtime } from './runtime.ts';

/** Where a run's files hold the library that it is given. */
export const LIBRARY_FOLDER = 'library';

export const confinement = z.object({
  /** The packages that are installed, such as `click==8.5.1` or `zod@4`. No other is, whatever the files declare. */
  requirements: z.array(z.string()),
  /** The name under which the library folder is installed, if it is. */
  library: z.string().nullable(),
  /** Python modules that cannot be imported, even if the standard library or a grader has them. */
  forbidden: z.array(z.string()),
});
export type Confinement = z.infer<typeof confinement>;

/** The standard library alone. */
export const NO_PACKAGES: Confinement = { requirements: [], library: null, forbidden: [] };

/** One run of a program, in a folder of its own. It holds nothing of what is expected. */
export interface CaseInput {
  args: string[];
  stdin: string;
  env: Record<string, string>;
  files: Record<string, string>;
  /** The files to read back afterwards. */
  wanted: string[];
}

export interface CaseOutput {
  stdout: string;
  stderr: string;
  exitCode: number | null;
  /** Why the program was ended before it exited. */
  aborted: string | null;
  /** In the order wanted. Null for one that does not exist. */
  files: (string | null)[];
}

/** A requirement cannot be installed here. That is never a solution's fault. */
export class NotInstallable extends Error {}

export interface ConfinedRuntime extends Runtime {
  /** The time limit is for each case. */
  runCases(files: ProjectFiles, entry: string, cases: CaseInput[], limits: JobLimits): Promise<CaseOutput[]>;
  /** Runs a pytest grader on a solution that lies in /workspace. */
  runGrader(files: ProjectFiles, grader: Grader, limits: JobLimits): Promise<TestResult[]>;
  /** What can be read of the installed packages, and what to know about their versions. */
  readPackages(): Promise<{ files: Map<string, string>; notes: string[] }>;
}

export interface Grader {
  files: ProjectFiles;
  requirements: string[];
}
