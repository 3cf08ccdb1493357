import type { Commit, RunEvent } from '../run/events.ts';
import { EXPERIMENT_PREFIX, placeOf } from '../run/experiment-store.ts';
import { readEvents, readLog, requireKnownFormat } from '../run/format.ts';
import { RUN_FORMAT } from '../run/events.ts';
import type { RunSummary } from '../run/report.ts';
import type { RunRow, RunStore } from '../run/store.ts';
import { upgradeRow } from '../run/upgrade/index.ts';
import { committed, keysOf, readContent, type Database, type StoredRow } from './database.ts';

const ownerOf = (id: string): string => placeOf(id)?.experiment ?? id;

/** A run of an older format is upgraded as it is read, and stays as it was stored until it is added to. */
export class IndexedDbStore implements RunStore {
  constructor(private readonly database: Database) {}

  create(row: RunRow, commit: Commit): Promise<void> {
    return this.#write(row.id, 0, commit, () => ({ ...row, format: RUN_FORMAT }));
  }

  append(id: string, from: number, commit: Commit, summary: RunSummary): Promise<void> {
    return this.#write(id, from, commit, (row) => {
      if (!row) throw new Error('This run has been deleted.');
      if (row.received) throw new Error('A received run is read-only. Fork it to go on.');
      if (row.length !== from) throw new Error('Another tab has changed this run.');
      return { ...row, format: RUN_FORMAT, summary, length: from + commit.events.length, updatedAt: Date.now() };
    });
  }

  async #write(id: string, from: number, commit: Commit, nextRow: (row?: StoredRow) => StoredRow): Promise<void> {
    const transaction = this.database.transaction(['runs', 'events', 'contents'], 'readwrite', {
      durability: 'strict',
    });
    const queueWrites = async (): Promise<unknown> => {
      const [runs, events] = [transaction.objectStore('runs'), transaction.objectStore('events')];
      const stored = await runs.get(id);
      const row = nextRow(stored);
      const upgraded = stored && stored.format < RUN_FORMAT ? readLog(await events.getAll(keysOf(id))) : [];
      return Promise.all([
        runs.put(row),
        ...upgraded.map((event, index) => events.put(event, [id, index])),
        ...commit.events.map((event, index) => events.add(event, [id, from + index])),
        ...[...(commit.contents ?? [])].map(([hash, text]) =>
          transaction.objectStore('contents').put(text, [ownerOf(id), hash]),
        ),
      ]);
    };
    await committed(transaction, queueWrites());
  }

  async row(id: string): Promise<RunRow | null> {
    return upgradeRow((await this.database.get('runs', id)) ?? null);
  }

  async rows(): Promise<RunRow[]> {
    const rows = await this.database.getAll('runs', IDBKeyRange.upperBound(EXPERIMENT_PREFIX, true));
    return rows.map(upgradeRow).sort((a, b) => b.updatedAt - a.updatedAt);
  }

  async events(id: string, from = 0): Promise<RunEvent[]> {
    const transaction = this.database.transaction(['runs', 'events']);
    const row = await transaction.objectStore('runs').get(id);
    if (!row) return [];
    requireKnownFormat(row.format);
    const events = transaction.objectStore('events');
    if (row.format === RUN_FORMAT) return readEvents(await events.getAll(keysOf(id, from)));
    return readLog(await events.getAll(keysOf(id))).slice(from);
  }

  content(id: string, hash: string): Promise<string> {
    return readContent(this.database, ownerOf(id), hash);
  }

  async amend(id: string, changes: Parameters<RunStore['amend']>[1]): Promise<void> {
    const transaction = this.database.transaction('runs', 'readwrite');
    const row = await transaction.store.get(id);
    await Promise.all([row && transaction.store.put({ ...upgradeRow(row), ...changes }), transaction.done]);
  }

  async delete(id: string): Promise<void> {
    const transaction = this.database.transaction(['runs', 'events', 'contents'], 'readwrite');
    await Promise.all([
      transaction.objectStore('runs').delete(id),
      transaction.objectStore('events').delete(keysOf(id)),
      transaction.objectStore('contents').delete(keysOf(id)),
      transaction.done,
    ]);
  }
}
