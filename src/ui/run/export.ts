import { exportAs, NeedsSecrets } from '../../engine/exports.ts';
import { programIsFinished } from '../../run/state.ts';
import { Withholding } from '../../secrets/withholding.ts';
import { fileNameFor } from '../../sharing/project-zip.ts';
import { loadEngine } from '../app/lazy.ts';
import { toasts } from '../app/toasts.svelte.ts';
import { download } from '../parts/download.ts';
import type { RunView } from './run-view.svelte.ts';

/** Exports the files that are on show. Only the finished work gets the plain name, so that a part cannot pass for it. */
export async function exportProject(run: RunView, extension = 'zip', keepsSecrets = false): Promise<void> {
  await run.session.settled();
  const { state, kind, timeline } = run;
  const suffix = timeline.cursor === null && programIsFinished(state) ? '' : `-at-step-${timeline.position + 1}`;
  const { journal } = run.session;
  const secrets = await journal.secrets();
  const name = fileNameFor(secrets.fromOthers.mask.hide(run.title));
  const withheld = keepsSecrets ? new Withholding([]) : secrets.fromCopies;
  const { runtimes } = await loadEngine();
  const withThem = { label: 'Export with them', run: () => exportProject(run, extension, true) };
  const content = await exportAs(extension, { state, kind, read: journal.read, runtimes }, withheld, name).catch(
    (error: unknown) => (error instanceof NeedsSecrets ? error : Promise.reject(error as Error)),
  );
  if (content instanceof NeedsSecrets) {
    toasts.showNotice(content.message, withThem);
    return;
  }
  if (content === '')
    throw new Error(`Nothing has changed ${timeline.cursor === null ? 'yet' : 'by this step'}, so there is no patch.`);
  download(`${name}${suffix}.${extension}`, content);
  if (withheld.places) toasts.showNotice(`This export is without the secrets in ${withheld.places}.`, withThem);
}
