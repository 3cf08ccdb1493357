// What the bundler's worker is sent, and what it answers.
import type { LintError } from '../../../run/check.ts';
import type { ProjectFiles } from '../../../run/runtime.ts';
import type { CompiledModule } from '../modules/compile.ts';
import type { Supplies } from '../modules/supplies.ts';
import type { Mode, ViteConfig } from './config.ts';

export interface BuildInput {
  files: ProjectFiles;
  config: ViteConfig;
  /** `development` is for the preview, and `production` for an export. */
  mode: Mode;
  declared: Supplies['declared'];
  /** Each is a JSON object of texts by absolute path, with a name that changes when it does. */
  packages: [name: string, archive: Blob][];
}

export interface Built {
  /** By their paths on the site. */
  files: Map<string, string | Uint8Array>;
  errors: LintError[];
  /** What the real Vite would have done and this build left out. */
  gaps: { message: string; path: string }[];
}

/** The script that holds the packages of a preview. It changes seldom, and is ready to be shown as it is. */
export const VENDOR_SCRIPT = 'assets/vendor.js';

export interface TransformInput {
  path: string;
  text: string;
  tsconfig: string;
}

export type Transformed = { compiled: CompiledModule; map: string } | { error: string; line: number };
