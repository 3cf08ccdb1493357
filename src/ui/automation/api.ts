// What the page offers to the `tabwright` command, at #/automation.
import type { CheckReport } from '../../run/check.ts';
import type { RunSummary } from '../../run/report.ts';
import type { Script, ScriptResult } from '../../run/runtime.ts';
import type { RunSettings } from '../../run/settings.ts';
import type { Language, Metrics } from '../../scoring/metrics.ts';
import type { Ratios } from '../../scoring/score.ts';

/** Where the code runs. */
export interface Placement {
  domain?: RunSettings['domain'];
  /** For Node projects. The default is `embedded`. */
  runtime?: 'embedded' | 'webcontainer';
}

export interface BuildRequest extends Placement {
  spec: string;
  baseUrl?: string;
  provider?: string;
  model?: string;
  key: string;
  window?: number;
  effort?: string;
  maxCost?: number;
  maxCalls?: number;
  checkSeconds?: number;
}

export interface BuildResult {
  summary: RunSummary;
  /** Why the run stopped short, if it did. */
  message: string | null;
}

export interface MeasureOptions {
  /** Unless it is given, it is told from the paths. */
  language?: Language;
  exclude?: string[];
  reference?: Metrics;
}

export interface Measured {
  language: Language;
  paths: string[];
  metrics: Metrics | null;
  /** Why there are no metrics. */
  reason?: string;
  ratios?: Ratios;
  simplicity?: number;
}

export interface Automation {
  /** Rejects with a message for the user if the request is not usable. */
  build(request: BuildRequest): Promise<BuildResult>;
  stop(): Promise<void>;
  /** Takes a URL, or "none". */
  usePackageIndex(url: string): Promise<void>;
  /** Resolves once a spare interpreter and the linter are ready. */
  warm(domain?: Placement['domain']): Promise<void>;
  /** The run file of the latest build, in base64. */
  runFile(): Promise<string>;
  /** Contents are in base64. Unless it is given, the domain is told from the paths. */
  check(files: [path: string, content: string][], seconds?: number, placement?: Placement): Promise<CheckReport>;
  /** Runs one of the files, which are given as for `check`. */
  run(
    files: [path: string, content: string][],
    script: Script,
    seconds?: number,
    placement?: Placement,
  ): Promise<ScriptResult>;
  measure(files: [path: string, content: string][], options: MeasureOptions): Promise<Measured>;
}

export interface Progress {
  lines: string[];
  /** Files that changed since the last report. Null content means deleted. */
  files: [path: string, content: string | null][];
}

declare global {
  interface Window {
    tabwright?: Automation;
    /** Provided by the command. Takes a `Progress` as JSON. */
    tabwrightProgress?: (json: string) => void;
  }
}
