import type { Finding } from '../../run/findings.ts';
import type { JobLimits, ProjectFiles, Script, ScriptResult } from '../../run/runtime.ts';
import type { TestRun } from '../sandbox/results.ts';

export interface TestFiles {
  paths: readonly string[];
  /** By path, the folder that a file is run in, where that is not the project's. */
  folders: ReadonlyMap<string, string>;
}

export type NodeTestRun = TestRun & { notes: string[]; findings: Finding[] };

/** Where a Node project's code runs. Lint, and the choice of test files, are the same for all. */
export interface Executor {
  /**
   * Runs these files in order, as `node --test --test-concurrency=1` would, on a clean copy of the project.
   *
   * A test's id is its file's path, then its suites and its own name, joined by `::`. A repeated id gets ` (2)`.
   * A todo counts as skipped, and a cancelled test as failed. A suite is listed only if it is skipped or fails by
   * itself. A file is listed, by its path, only if its process fails while none of its tests does.
   */
  test(files: ProjectFiles, tests: TestFiles, limits: JobLimits): Promise<NodeTestRun>;
  run(files: ProjectFiles, script: Script, limits: JobLimits): Promise<ScriptResult>;
}
