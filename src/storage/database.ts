import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { RunEvent } from '../run/events.ts';
import type { RunRow } from '../run/store.ts';

const LAYOUT_VERSION = 1;

export interface StoredRow extends RunRow {
  /** The run format of this run's events. */
  format: number;
}

interface Layout extends DBSchema {
  runs: { key: string; value: StoredRow };
  /** Keyed by run and sequence number. */
  events: { key: [string, number]; value: RunEvent };
  /** Keyed by run and hash, so that deleting a run frees its files. */
  contents: { key: [string, string]; value: string };
}

export type Database = IDBPDatabase<Layout>;

export async function openDatabase(name = 'tabwright'): Promise<Database> {
  try {
    const database: Database = await openDB<Layout>(name, LAYOUT_VERSION, {
      upgrade(created) {
        created.createObjectStore('runs', { keyPath: 'id' });
        created.createObjectStore('events');
        created.createObjectStore('contents');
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
