// What the engine offers to the `tabwright` command. All of it is JSON, since it crosses into a browser.
import type { Standing } from '../../run/acceptance/standing.ts';
import type { TestCounts, TestResult } from '../../run/check.ts';
import type { RunEvent } from '../../run/events.ts';
import type { Finding } from '../../run/findings.ts';
import type { LeftOut } from '../../run/left-out.ts';
import type { Mutation } from '../../run/mutants.ts';
import type { RunSummary } from '../../run/report.ts';
import type { Verdict } from '../../run/verdict.ts';
import type { Language, Metrics } from '../../scoring/metrics.ts';
import type { Ratios } from '../../scoring/score.ts';
import type { Interruption } from '../experiments/runner.ts';
import type { Edit } from '../home/take-edits.ts';

/** Where the code runs. */
export interface Placement {
  /** Unless it is given, it is told from the paths. */
  kind?: string;
  /** For a kind that can use WebContainers. The default is `embedded`. */
  runtime?: 'embedded' | 'webcontainer';
}

/** Contents are in base64. */
export type EncodedFiles = [path: string, content: string][];

export interface NamedModel {
  baseUrl?: string;
  provider?: string;
  model?: string;
  key: string;
  /** For a key that belongs to no one workspace. */
  workspace?: string;
  window?: number;
  effort?: string;
}

interface Limits {
  maxCost?: number;
  maxCalls?: number;
  checkSeconds?: number;
  /** A model at the same endpoint. */
  examinerModel?: string;
  repairs?: number;
}

export interface BuildRequest extends Placement, NamedModel, Limits {
  /** The id that the run gets. */
  run: string;
  git?: boolean;
  /** The bytes of its file, in base64. */
  spec: string;
  /** Set if the received files are a project to start from. */
  project?: {
    leftOut: LeftOut[];
    repositoryPath?: string;
    /** By path, where the mode is known. */
    executable: Record<string, boolean | undefined>;
    withSecrets: string[];
  };
  /** False turns the examiner off. */
  acceptance?: boolean;
}

/** The contents that its events and edits name have been received, each under its hash. What is absent stays as it was. */
export interface ResumeRequest extends NamedModel, Limits {
  run: string;
  events: RunEvent[];
  edits: Edit[];
  /** With a repository, the position of its last commit. */
  committed?: number;
  request?: string;
  hint?: string;
}

export type MutationScore = Pick<Mutation, 'tried' | 'caught'>;

export interface BuildResult {
  summary: RunSummary;
  findings: Finding[];
  requirements: Pick<Standing, 'id' | 'text' | 'status' | 'tests'>[];
  isExamined: boolean;
  mutation?: MutationScore;
  /** Why the run stopped short, if it did. */
  message: string | null;
  /** The keys of `build --json` that restate some of the findings. */
  details: {
    droppedTests: string[];
    untestedInstructions: number[];
    /** These two only for a project that was imported. */
    baseline?: { failed: number; errors: number };
    partial?: boolean;
  };
}

export interface CheckResult {
  verdict: Verdict;
  findings: Finding[];
  tests: TestCounts;
  results: Pick<TestResult, 'id' | 'outcome' | 'message'>[];
  errors: number;
  /** If it was asked for. */
  mutation?: MutationScore;
  /** The findings, as a compiler would list them. */
  lines: string[];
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
  /** What the output folder holds from an earlier start. */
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

export interface Commands {
  /** Rejects with a message for the user if the request is not usable. */
  build(request: BuildRequest): Promise<BuildResult>;
  resume(request: ResumeRequest): Promise<BuildResult>;
  /** Says that the latest `logged` step is on disk. The build waits for that. */
  acknowledge(): Promise<void>;
  stop(): Promise<void>;
  /** Takes a URL, or "none". */
  usePackageIndex(url: string): Promise<void>;
  useNpmRegistry(url: string): Promise<void>;
  /** Takes files for the next `build`, `check` or `measure`. A path that comes again adds to its file. */
  receive(pieces: EncodedFiles): Promise<void>;
  /** Of the latest build: its `run` file, or an export by its extension. */
  startExport(form: string): Promise<void>;
  /** In base64, or null after the last. */
  exportedPiece(): Promise<string | null>;
  /** With `mutateSeconds`, it then plants faults for that long. */
  check(seconds?: number, placement?: Placement, mutateSeconds?: number): Promise<CheckResult>;
  measure(options: MeasureOptions): Promise<Measured>;
  /** The paths in a manifest that the command must read. */
  benchInputs(text: string, name: string): Promise<string[]>;
  bench(request: BenchRequest): Promise<BenchResult>;
  merge(shards: Shard[]): Promise<BenchResult>;
}

/** One step of a build. */
export interface Logged {
  events: RunEvent[];
  contents: [hash: string, stored: string][];
  /** Files of the imported project, which the command copies itself. */
  imported: [path: string, hash: string][];
}

export interface ReportedCommit {
  position: number;
  message: string;
  /** A null hash removes the file. `text` is given where the log has no such content. */
  changes: { path: string; mode: string; hash: string | null; text?: string; isExtra: boolean }[];
}

export interface Progress {
  lines: string[];
  logged?: Logged;
  /** Changes to the files that a build's folder has beside the run's. */
  extras: [path: string, text: string | null][];
  commits: ReportedCommit[];
  /** Files that changed since the last report. Null content means deleted. */
  files: [path: string, content: string | null][];
  /** What is added to the end of files, once `files` are written. */
  appended: [path: string, text: string][];
}

export type Report = (progress: Partial<Progress>) => void;
