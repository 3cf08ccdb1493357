import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { RunEvent } from '../run/events.ts';
import type { ExperimentRow } from '../run/experiment-store.ts';
import { StorageFull, type RunRow } from '../run/store.ts';

/** Layout 3 has the stores of 2. Its number keeps older releases away from the rows and events of run format 4. */
const LAYOUT_VERSION = 3;

export interface StoredRow extends RunRow {
  /** The run format of this run's events. */
  format: number;
}

interface Layout extends DBSchema {
  runs: { key: string; value: StoredRow };
  /** Keyed by run and sequence number. */
  events: { key: [string, number]; value: RunEvent };
  /** Keyed by owner and hash, so that deleting a run, or the experiment that it is part of, frees its files. */
  contents: { key: [string, string]; value: string };
  experiments: { key: string; value: ExperimentRow };
  /** Keyed by experiment and job. */
  results: { key: [string, string]; value: unknown };
  libraries: { key: string; value: { id: string } };
}

export type Database = IDBPDatabase<Layout>;

export async function openDatabase(name = 'tabwright'): Promise<Database> {
  try {
    const database: Database = await openDB<Layout>(name, LAYOUT_VERSION, {
      upgrade(older, from) {
        if (from < 1) {
          older.createObjectStore('runs', { keyPath: 'id' });
          older.createObjectStore('events');
          older.createObjectStore('contents');
        }
        if (from < 2) {
          older.createObjectStore('experiments', { keyPath: 'id' });
          older.createObjectStore('results');
          older.createObjectStore('libraries', { keyPath: 'id' });
        }
      },
      // A newer release in another tab is waiting to migrate.
      blocking: () => {
        database.close();
      },
    });
    return database;
  } catch (error) {
    if (error instanceof DOMException && error.name === 'VersionError')
      throw new Error('Your runs were stored by a newer Tabwright. Reload to get it.', { cause: error });
    throw new Error(`This browser does not let the page store runs: ${String(error)}`, { cause: error });
  }
}

/** Every key of one owner, from a sequence number on. Arrays sort after numbers and strings. */
export function keysOf(id: string, from = 0): IDBKeyRange {
  return IDBKeyRange.bound([id, from], [id, []]);
}

export async function committed(
  transaction: { done: Promise<void>; error: DOMException | null },
  writes: Promise<unknown>,
): Promise<void> {
  try {
    await Promise.all([writes, transaction.done]);
  } catch (error) {
    const isQuota = [error, transaction.error].some((cause) => (cause as Error | null)?.name === 'QuotaExceededError');
    throw isQuota ? new StorageFull() : error;
  }
}

export async function readContent(database: Database, owner: string, hash: string): Promise<string> {
  const content = await database.get('contents', [owner, hash]);
  if (content === undefined) throw new Error('A file of this run is missing from the browser’s storage.');
  return content;
}
