// Experiments as they are stored. Their plans and outcomes are opaque here.
import type { Contents, ReadContent } from './contents.ts';
import type { RunEvent } from './events.ts';
import type { RunRow } from './store.ts';

/** Sorts after every other run's id, so that lists of runs can skip an experiment's thousands. */
export const EXPERIMENT_PREFIX = 'x';

export function newId(): string {
  return crypto.randomUUID().replaceAll('-', '').slice(0, 12);
}

export const runIdOf = (experiment: string, job: string): string => `${experiment}-${job}`;

/** The experiment that a run is part of, and its job there. */
export function placeOf(runId: string): { experiment: string; job: string } | null {
  const [experiment = '', job] = runId.split('-');
  return job === undefined ? null : { experiment, job };
}

export interface ExperimentRow {
  id: string;
  title: string;
  createdAt: number;
  /** The zip of one that came from a file, which holds all else of it. It is the sender's word, and is never added to. */
  received: Blob | null;
  document: unknown;
}

/** What an experiment has done so far, wherever that is kept. */
export interface ExperimentRecord {
  results(): Promise<unknown[]>;
  /** Those that have a run. */
  jobs(): Promise<string[]>;
  events(job: string): Promise<RunEvent[]>;
  content: ReadContent;
}

export interface ExperimentParts {
  /** Shared by all of its runs, so a library is stored once. */
  contents?: Contents;
  results?: readonly { job: string }[];
  runs?: readonly { row: RunRow; events: readonly RunEvent[] }[];
}

export interface ExperimentStore {
  /** Stores all or nothing. */
  save(row: ExperimentRow, parts?: ExperimentParts): Promise<void>;
  addResult(id: string, result: { job: string }): Promise<void>;
  row(id: string): Promise<ExperimentRow | null>;
  rows(): Promise<ExperimentRow[]>;
  record(id: string): ExperimentRecord;
  contents(id: string): Promise<Contents>;
  /** With its runs. */
  delete(id: string): Promise<void>;
}
