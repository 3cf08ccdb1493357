import type { Contents } from '../run/contents.ts';
import {
  placeOf,
  runIdOf,
  type ExperimentParts,
  type ExperimentRecord,
  type ExperimentRow,
  type ExperimentStore,
} from '../run/experiment-store.ts';
import { RUN_FORMAT } from '../run/events.ts';
import { committed, keysOf, readContent, type Database } from './database.ts';
import { IndexedDbStore } from './indexed-db-store.ts';

const STORES = ['experiments', 'results', 'contents', 'runs', 'events'] as const;
/** A full stop is the character after a hyphen. */
const runsOf = (id: string): [string, string] => [`${id}-`, `${id}.`];

export class IndexedDbExperiments implements ExperimentStore {
  constructor(private readonly database: Database) {}

  save(row: ExperimentRow, { contents, results = [], runs = [] }: ExperimentParts = {}): Promise<void> {
    const transaction = this.database.transaction(STORES, 'readwrite', { durability: 'strict' });
    const writes: Promise<unknown>[] = [transaction.objectStore('experiments').put(row)];
    for (const [hash, text] of contents ?? [])
      writes.push(transaction.objectStore('contents').put(text, [row.id, hash]));
    for (const result of results) writes.push(transaction.objectStore('results').put(result, [row.id, result.job]));
    for (const run of runs) {
      writes.push(transaction.objectStore('runs').put({ ...run.row, format: RUN_FORMAT }));
      for (const [index, event] of run.events.entries())
        writes.push(transaction.objectStore('events').put(event, [run.row.id, index]));
    }
    return committed(transaction, Promise.all(writes));
  }

  addResult(id: string, result: { job: string }): Promise<void> {
    const transaction = this.database.transaction('results', 'readwrite', { durability: 'strict' });
    return committed(transaction, transaction.store.put(result, [id, result.job]));
  }

  async row(id: string): Promise<ExperimentRow | null> {
    return (await this.database.get('experiments', id)) ?? null;
  }

  async rows(): Promise<ExperimentRow[]> {
    return (await this.database.getAll('experiments')).sort((a, b) => b.createdAt - a.createdAt);
  }

  record(id: string): ExperimentRecord {
    const { database } = this;
    return {
      results: () => database.getAll('results', keysOf(id)),
      jobs: async () =>
        (await database.getAllKeys('runs', IDBKeyRange.bound(...runsOf(id)))).flatMap((run) => placeOf(run)?.job ?? []),
      events: (job) => new IndexedDbStore(database).events(runIdOf(id, job)),
      content: (hash) => readContent(database, id, hash),
    };
  }

  async contents(id: string): Promise<Contents> {
    const { store } = this.database.transaction('contents');
    const [keys, texts] = await Promise.all([store.getAllKeys(keysOf(id)), store.getAll(keysOf(id))]);
    return new Map(keys.map(([, hash], index) => [hash, texts[index] ?? '']));
  }

  delete(id: string): Promise<void> {
    const transaction = this.database.transaction(STORES, 'readwrite');
    const [first, last] = runsOf(id);
    const deletions = [
      transaction.objectStore('experiments').delete(id),
      transaction.objectStore('results').delete(keysOf(id)),
      transaction.objectStore('contents').delete(keysOf(id)),
      transaction.objectStore('runs').delete(IDBKeyRange.bound(first, last)),
      transaction.objectStore('events').delete(IDBKeyRange.bound([first], [last])),
    ];
    return committed(transaction, Promise.all(deletions));
  }
}
