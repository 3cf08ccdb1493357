import type { Commit, RunEvent } from './events.ts';
import type { Received, RunSummary } from './report.ts';

/** A run's row in lists, which spares them from folding its log. */
export interface RunRow {
  id: string;
  title: string;
  createdAt: number;
  updatedAt: number;
  /** The number of events in its log. */
  length: number;
  summary: RunSummary;
  /** Set on a run that came from a link or a file. Its log is the sender's word, and is never added to. */
  received: Received | null;
}

export interface RunStore {
  create(row: RunRow, commit: Commit): Promise<void>;
  /** Rejects, and stores nothing, unless the log holds exactly `from` events. */
  append(id: string, from: number, commit: Commit, summary: RunSummary): Promise<void>;
  row(id: string): Promise<RunRow | null>;
  /** Without those of experiments. */
  rows(): Promise<RunRow[]>;
  events(id: string, from?: number): Promise<RunEvent[]>;
  content(id: string, hash: string): Promise<string>;
  amend(
    id: string,
    changes: Partial<Pick<RunRow, 'title' | 'summary' | 'received' | 'createdAt' | 'updatedAt'>>,
  ): Promise<void>;
  delete(id: string): Promise<void>;
}

export class StorageFull extends Error {
  constructor() {
    super('The browser has no room left for this run.');
  }
}
