// Run files and backups into the store.
import { readOwnLibrary } from '../../experiments/mine/own-library.ts';
import { newId } from '../../run/experiment-store.ts';
import { StorageFull } from '../../run/store.ts';
import { openBackup, type Backup, type BackupIndex } from '../../sharing/backup-file.ts';
import { readRunFile } from '../../sharing/run-file.ts';
import { parseJson } from '../../util/json.ts';
import { messageOf } from '../../util/message-of.ts';
import { textOf } from '../../util/text-of.ts';
import { libraryWithoutSecrets } from '../experiments/secrets.ts';
import { addExperiment } from './add-experiment.ts';
import { RunAdder } from './add-run.ts';
import type { AllStores, OnProgress } from './parts.ts';

export type Counts = Record<'run' | 'experiment' | 'library', number>;

export interface Restored {
  added: Counts;
  /** How many were here already. */
  known: number;
  /** A sentence for each thing that did not come in. */
  failures: string[];
  /** Those of the user's own backup, for the page to store. */
  settings: BackupIndex['settings'];
}

interface Task {
  what: keyof Counts;
  name: string;
  /** Resolves to whether it was new. */
  run(): Promise<boolean>;
}

const SENDERS_WORD = { received: { verified: null } };

const naming =
  (file: File) =>
  (error: unknown): never => {
    throw new Error(`${file.name} was not imported. ${messageOf(error)}`, { cause: error });
  };

/** What the backups among these files hold, or null if all are single runs. A zip of several runs is a backup too. */
export async function countBackedUp(files: readonly File[]): Promise<Counts | null> {
  const counts: Counts = { run: 0, experiment: 0, library: 0 };
  let isBackup = false;
  for (const file of files) {
    const opened = await openBackup(file).catch(naming(file));
    isBackup ||= typeof opened !== 'number' || opened > 1;
    if (typeof opened === 'number') counts.run += opened;
    else {
      counts.run += opened.index.runs.length;
      counts.experiment += opened.index.experiments.length;
      counts.library += opened.index.libraries.length;
    }
  }
  return isBackup ? counts : null;
}

/** One that differs from the library here becomes a second, so that neither is lost. */
async function addLibrary({ libraries }: AllStores, bytes: Uint8Array): Promise<boolean> {
  const library = parseJson(textOf(bytes), 'A library') as { id: string };
  const bodyOf = (each: unknown): string => JSON.stringify({ ...readOwnLibrary(each), id: '' });
  const [body, stored] = [bodyOf(library), (await libraries.all()) as { id: string }[]];
  const namesake = stored.find(({ id }) => id === library.id);
  const isSame = (each: unknown): boolean =>
    bodyOf(each) === body || bodyOf(libraryWithoutSecrets(readOwnLibrary(each), 'owner').copy) === body;
  if (namesake && stored.some(isSame)) return false;
  await libraries.save(namesake ? { ...library, id: newId() } : library);
  return true;
}

function tasksOf(stores: AllStores, adder: RunAdder, backup: Backup, isOwn: boolean): Task[] {
  const { runs, experiments, libraries } = backup.index;
  // Oldest first, so that a stranger's runs, which get today's date, keep their order.
  const tasks = runs.toReversed().map(({ file, ...facts }): Task => {
    const run = async (): Promise<boolean> => {
      const [bundle] = await readRunFile(await backup.read(file));
      return bundle !== undefined && adder.add(bundle, isOwn ? facts : SENDERS_WORD);
    };
    return { what: 'run', name: file, run };
  });
  if (!isOwn) return tasks;
  for (const entry of experiments)
    tasks.push({
      what: 'experiment',
      name: entry.file,
      run: async () => addExperiment(stores, await backup.read(entry.file), entry),
    });
  for (const { file } of libraries)
    tasks.push({ what: 'library', name: file, run: async () => addLibrary(stores, await backup.read(file)) });
  return tasks;
}

/**
 * Nothing is stored unless every file can be opened, but a damaged part of a backup costs only itself. Of another
 * person's backup only the runs come in, read-only.
 */
export async function restore(
  stores: AllStores,
  files: readonly File[],
  isOwn: boolean,
  onProgress: OnProgress,
): Promise<Restored> {
  const restored: Restored = { added: { run: 0, experiment: 0, library: 0 }, known: 0, failures: [], settings: {} };
  const [adder, tasks]: [RunAdder, Task[]] = [await RunAdder.open(stores), []];
  for (const file of files.toSorted((a, b) => a.lastModified - b.lastModified)) {
    const backup = await openBackup(file).catch(naming(file));
    if (typeof backup !== 'number') {
      tasks.push(...tasksOf(stores, adder, backup, isOwn));
      if (isOwn) Object.assign(restored.settings, backup.index.settings);
      restored.failures.push(...backup.index.lacks);
      continue;
    }
    for (const run of await readRunFile(file).catch(naming(file)))
      tasks.push({
        what: 'run',
        name: run.title,
        run: () => adder.add(run, isOwn ? { received: null } : SENDERS_WORD),
      });
  }
  for (const [done, task] of tasks.entries()) {
    onProgress(done, tasks.length);
    try {
      if (await task.run()) restored.added[task.what]++;
      else restored.known++;
    } catch (error) {
      restored.failures.push(`${task.name} did not come in. ${messageOf(error)}`);
      if (!(error instanceof StorageFull)) continue;
      restored.failures.push('Nor did those after it. Make room, and import the file again.');
      break;
    }
  }
  return restored;
}
