// A run from a file goes into the store, unless it is there already. Nothing that is stored is ever replaced.
import { bundleOf, type RunBundle } from '../../run/bundle.ts';
import type { RunEvent } from '../../run/events.ts';
import { newId } from '../../run/experiment-store.ts';
import { fold } from '../../run/fold.ts';
import { summarise, withVerification } from '../../run/report.ts';
import type { RunRow, RunStore } from '../../run/store.ts';
import { RunSecrets } from '../../secrets/run-secrets.ts';
import { Journal } from '../journal.ts';
import type { AllStores } from './parts.ts';

/** What a backup says of a run beside its log. Without an id it is a new run here. */
export type RunFacts = Pick<RunRow, 'received'> & Partial<Pick<RunRow, 'id' | 'createdAt' | 'updatedAt'>>;

const shareAStart = (some: readonly RunEvent[], others: readonly RunEvent[]): boolean =>
  some.every((event, index) => index >= others.length || JSON.stringify(event) === JSON.stringify(others[index]));

/** The user says that a run from a file is their own, and so may resume it. */
export async function claimRun(store: RunStore, id: string): Promise<void> {
  await store.amend(id, { received: null, summary: summarise(withVerification(fold(await store.events(id)), null)) });
}

export class RunAdder {
  private constructor(
    private readonly stores: AllStores,
    private readonly rows: RunRow[],
  ) {}

  static async open(stores: AllStores): Promise<RunAdder> {
    return new RunAdder(stores, await stores.runs.rows());
  }

  /** Resolves to whether anything was new. */
  async add(run: RunBundle, { id, received, ...dates }: RunFacts): Promise<boolean> {
    const { runs } = this.stores;
    const namesake = this.rows.find((row) => row.id === id);
    if (namesake && (await this.#formsOf(namesake)).some((events) => shareAStart(events, run.events)))
      return namesake.length < run.events.length && this.#extend(namesake, run, dates.updatedAt);
    for (const row of this.rows) {
      // Two builds of one spec can have equal logs, and a backup tells them apart by their dates.
      const isOther = !row.received && id !== undefined && row.createdAt !== dates.createdAt;
      if (isOther || row.title !== run.title || row.length !== run.events.length) continue;
      if (!shareAStart(await runs.events(row.id), run.events)) continue;
      if (!row.received || received) return false;
      await claimRun(runs, row.id);
      await runs.amend(row.id, dates);
      Object.assign(row, { received: null }, dates);
      return true;
    }
    const journal = Journal.unstored(run, namesake || id === undefined ? newId() : id);
    const row = { ...journal.firstRow(run.title, received), ...dates };
    await runs.create(row, run);
    this.rows.push(row);
    return true;
  }

  /** Its log as a backup may hold it: with its secrets, or without. */
  async #formsOf({ id, title }: RunRow): Promise<RunEvent[][]> {
    const read = (hash: string): Promise<string> => this.stores.runs.content(id, hash);
    const events = await this.stores.runs.events(id);
    const secrets = (await RunSecrets.of(events, read)).fromCopies;
    return secrets.places ? [events, secrets.fromRun(await bundleOf(title, events, read)).events] : [events];
  }

  /** The backup has later steps of a run that is here. */
  async #extend(row: RunRow, { events, contents }: RunBundle, updatedAt?: number): Promise<true> {
    const { runs, tabs } = this.stores;
    const append = async (): Promise<void> => {
      await runs.append(row.id, row.length, { events: events.slice(row.length), contents }, summarise(fold(events)));
      if (updatedAt !== undefined) await runs.amend(row.id, { updatedAt });
    };
    if (!(await tabs.exclusively(row.id, append))) throw new Error('It is running. Pause it, and restore again.');
    row.length = events.length;
    tabs.tell({ runId: row.id, type: 'changed' });
    return true;
  }
}
