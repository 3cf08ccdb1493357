import { readLibrary, type BroughtLibrary } from '../../experiments/tasks/library-folder.ts';
import { readFiles } from '../../run/contents.ts';
import { fold } from '../../run/fold.ts';
import type { RunStore } from '../../run/store.ts';
import { RunSecrets } from '../../secrets/run-secrets.ts';

/** A run's files as a library. The run knows secrets that no one file gives away, such as a password from its `.env`. */
export async function libraryOfRun(runs: RunStore, id: string): Promise<BroughtLibrary> {
  const read = (hash: string): Promise<string> => runs.content(id, hash);
  const events = await runs.events(id);
  const withheld = (await RunSecrets.of(events, read)).fromOthers;
  const library = readLibrary(await readFiles(withheld.fromTree(fold(events).files), read), '');
  const [path] = [...library.files].find(([, content]) => withheld.isIn(content)) ?? [];
  if (path !== undefined)
    throw new Error(
      `${path} would go to the models, and it holds a secret from ${withheld.places}. Take that out first.`,
    );
  return library;
}
