import { bundleOf, type RunBundle } from '../../run/bundle.ts';
import type { RunRow } from '../../run/store.ts';
import { RunSecrets } from '../../secrets/run-secrets.ts';
import { fileNameFor } from '../../sharing/project-zip.ts';
import { packRun } from '../../sharing/run-file.ts';
import { loadStores } from '../app/lazy.ts';
import { toasts } from '../app/toasts.svelte.ts';
import { download } from '../parts/download.ts';

export function saveRunFile(run: RunBundle): void {
  download(`${fileNameFor(run.title)}.tabwright.zip`, new Blob([...packRun(run)]));
}

export async function saveStoredRun({ id, title }: RunRow): Promise<void> {
  const { runs } = await loadStores();
  const read = (hash: string): Promise<string> => runs.content(id, hash);
  const run = await bundleOf(title, await runs.events(id), read);
  const withheld = (await RunSecrets.of(run.events, read)).fromOthers;
  saveRunFile(withheld.fromRun(run));
  if (withheld.places) toasts.showNotice(`The run file is without the secrets in ${withheld.places}.`);
}
