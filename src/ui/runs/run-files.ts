import { bundleOf, type RunBundle } from '../../run/bundle.ts';
import { messageOf } from '../../util/message-of.ts';
import { plural } from '../../util/plural.ts';
import type { RunRow, RunStore } from '../../run/store.ts';
import { Journal } from '../../engine/journal.ts';
import { fileNameFor } from '../../sharing/project-zip.ts';
import { readRunFile, writeBackup, writeRunFile } from '../../sharing/run-file.ts';
import { loadStores } from '../app/lazy.ts';
import { download } from '../parts/download.ts';

async function load(store: RunStore, { id, title }: RunRow): Promise<RunBundle> {
  return bundleOf(title, await store.events(id), (hash) => store.content(id, hash));
}

export function saveRunFile(run: RunBundle): void {
  download(`${fileNameFor(run.title)}.tabwright.zip`, writeRunFile(run));
}

export async function saveStoredRun(row: RunRow): Promise<void> {
  saveRunFile(await load((await loadStores()).runs, row));
}

export async function saveBackup(): Promise<void> {
  const { runs: store } = await loadStores();
  // Oldest first, so that importing them gives the same order.
  const runs = await Promise.all((await store.rows()).reverse().map((row) => load(store, row)));
  download(`tabwright-backup-${new Date().toISOString().slice(0, 10)}.zip`, writeBackup(runs));
}

async function isStored(store: RunStore, rows: RunRow[], { title, events }: RunBundle): Promise<boolean> {
  for (const row of rows)
    if (
      row.title === title &&
      row.length === events.length &&
      JSON.stringify(await store.events(row.id)) === JSON.stringify(events)
    )
      return true;
  return false;
}

/** Nothing is stored unless every file is sound, and no stored run is ever replaced. Resolves to what happened. */
export async function importRunFiles(files: File[]): Promise<string> {
  const runs: RunBundle[] = [];
  for (const file of files) {
    const refuse = (error: unknown): never => {
      throw new Error(`${file.name} was not imported. ${messageOf(error)}`, { cause: error });
    };
    runs.push(...(await readRunFile(file).catch(refuse)));
  }
  const { runs: store } = await loadStores();
  const rows = await store.rows();
  let known = 0;
  for (const run of runs) {
    if (await isStored(store, rows, run)) known++;
    else await Journal.create(store, run.title, run, { verified: null });
  }
  return `Imported ${plural(runs.length - known, 'run')}.${known > 0 ? ` Left out ${known} that you already have.` : ''}`;
}
