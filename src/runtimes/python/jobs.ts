// What the page sends to the Python worker.
import type { ProjectFiles, Script } from '../../run/runtime.ts';
import type { Trial } from '../../run/trials.ts';
import type { CaseLaunch } from '../sandbox/results.ts';
import type { Snapshot } from './images.ts';

export interface BootInput {
  loader: Blob;
  glue: Blob;
  wasm: Blob;
  stdlib: Blob;
  snapshot: Snapshot | null;
}

export interface InstallInput {
  archives: Blob[];
  /** Modules to import now, while nobody is waiting. */
  preload: string[];
}

export interface TestInput {
  files: ProjectFiles;
  /** The files to test or lint. By default, all. */
  paths?: readonly string[] | null;
  /** The job answers with the coverage of each file. */
  covers?: boolean;
}

export type TrialInput = Omit<Trial, 'changed'> & { files: ProjectFiles };

export interface GraderInput extends TestInput {
  /** The solution. */
  workspace: ProjectFiles;
}

export interface ConfineInput {
  /** A library to install. */
  files: ProjectFiles;
  /** Its top-level modules. */
  modules: string[];
  /** Those of the packages that the solution may import. */
  packages: string[];
  forbidden: string[];
  /** Only child processes are refused the forbidden modules. */
  sparesParent: boolean;
}

export type ScriptInput = TestInput & Script;

export interface CaseJob extends CaseLaunch {
  entry: string;
  project: ProjectFiles;
}
