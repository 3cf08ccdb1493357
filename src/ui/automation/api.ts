// What the page offers to the `tabwright` command, at #/automation.
import type { Grade } from '../../experiments/tasks/grading.ts';
import type { CheckReport } from '../../run/check.ts';
import type { LeftOut, Measures } from '../../run/evaluation.ts';
import type { RunSummary } from '../../run/report.ts';
import type { Script, ScriptResult } from '../../run/runtime.ts';
import type { RunSettings } from '../../run/settings.ts';
import type { Language, Metrics } from '../../scoring/metrics.ts';
import type { Ratios } from '../../scoring/score.ts';
import type { Interruption } from '../../engine/experiments/runner.ts';

/** Where the code runs. */
export interface Placement {
  domain?: RunSettings['domain'];
  /** For Node projects. The default is `embedded`. */
  runtime?: 'embedded' | 'webcontainer';
}

/** Contents are in base64. */
export type EncodedFiles = [path: string, content: string][];

export interface NamedModel {
  baseUrl?: string;
  provider?: string;
  model?: string;
  key: string;
  window?: number;
  effort?: string;
}

export interface BuildRequest extends Placement, NamedModel {
  /** The bytes of its file, in base64. */
  spec: string;
  /** The project to start from. */
  project?: { files: EncodedFiles; leftOut: LeftOut[] };
  maxCost?: number;
  maxCalls?: number;
  checkSeconds?: number;
}

export interface BuildResult {
  summary: RunSummary;
  /** Why the run stopped short, if it did. */
  message: string | null;
  /** Only for a project that was imported. */
  imported?: {
    /** Of the failing tests and lint errors in the summary, those that it came with. */
    old: { tests: number; lint: number };
    /** Whether tests or lint that bear on the change were left out. The notes then say which. */
    isPartial: boolean;
    notes: string[];
  };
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

/** A file or a folder that a manifest names. */
export interface BenchInput {
  path: string;
  name: string;
  isFile: boolean;
  files: EncodedFiles;
}

export interface BenchRequest {
  /** The manifest's file name and text. */
  name: string;
  text: string;
  inputs: BenchInput[];
  /** What the output folder holds from an earlier sitting. */
  saved: EncodedFiles;
  /** By the name of their variable. */
  keys: Record<string, string | undefined>;
  /** The index counts from 1. */
  shard: { index: number; count: number };
}

export interface Shard {
  name: string;
  files: EncodedFiles;
}

export interface BenchResult {
  interruption: Interruption | null;
  leaderboard: string[];
}

export interface GradedReference {
  problem: string;
  library: string;
  grade: Grade;
  /** Null if the problem has no static_reference.json. */
  score: number | null;
}

export interface Automation {
  /** Rejects with a message for the user if the request is not usable. */
  build(request: BuildRequest): Promise<BuildResult>;
  stop(): Promise<void>;
  /** Takes a URL, or "none". */
  usePackageIndex(url: string): Promise<void>;
  /** Resolves once a spare interpreter and the linter are ready. */
  warm(domain?: Placement['domain']): Promise<void>;
  /** Of the latest build, in base64. */
  exported(kind: 'run' | 'patch' | 'epub'): Promise<string>;
  /** Python's only. */
  coverage(files: EncodedFiles): Promise<Measures['coverage']>;
  /** Unless it is given, the domain is told from the paths. */
  check(files: EncodedFiles, seconds?: number, placement?: Placement): Promise<CheckReport>;
  /** Runs one of the files. */
  run(files: EncodedFiles, script: Script, seconds?: number, placement?: Placement): Promise<ScriptResult>;
  measure(files: EncodedFiles, options: MeasureOptions): Promise<Measured>;
  /** The paths in a manifest that the command must read. */
  benchInputs(text: string, name: string): Promise<string[]>;
  bench(request: BenchRequest): Promise<BenchResult>;
  merge(shards: Shard[]): Promise<BenchResult>;
  /** Grades every solution in a task's folder, as a trial would be graded. */
  gradeReferences(files: EncodedFiles): Promise<GradedReference[]>;
}

export interface Progress {
  lines: string[];
  /** Paths in the imported project, to be copied as they are. */
  copied: string[];
  /** Files that changed since the last report. Null content means deleted. */
  files: [path: string, content: string | null][];
  /** What is added to the end of files, once `files` are written. */
  appended: [path: string, text: string][];
}

declare global {
  interface Window {
    tabwright?: Automation;
    /** Provided by the command. Takes a `Progress` as JSON. */
    tabwrightProgress?: (json: string) => void;
  }
}
