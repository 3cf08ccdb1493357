// Experiments as they are stored. Their plans and outcomes are opaque here.
import type { Contents } from './contents.ts';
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
  /** It came from a file. Its results are the sender's word, and are never added to. */
  isReceived: boolean;
  document: unknown;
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
  results(id: string): Promise<unknown[]>;
  /** The ids of the runs that it has begun. */
  runIds(id: string): Promise<string[]>;
  content(id: string, hash: string): Promise<string>;
  contents(id: string): Promise<Contents>;
  /** With its runs. */
  delete(id: string): Promise<void>;
}
