import { exportAs } from '../../engine/exports.ts';
import { Withholding } from '../../secrets/withholding.ts';
import { fileNameFor } from '../../sharing/project-zip.ts';
import { toasts } from '../app/toasts.svelte.ts';
import { download } from '../parts/download.ts';
import type { RunView } from './run-view.svelte.ts';

export async function exportProject(run: RunView, extension = 'zip', keepsSecrets = false): Promise<void> {
  await run.session.settled();
  const name = fileNameFor(run.title);
  const { journal } = run.session;
  const withheld = keepsSecrets ? new Withholding([]) : (await journal.secrets()).fromCopies;
  const content = await exportAs(extension, { state: run.state, kind: run.kind, read: journal.read }, withheld, name);
  if (content === '') throw new Error('Nothing has changed yet, so there is no patch.');
  download(`${name}.${extension}`, content);
  if (withheld.places)
    toasts.showNotice(`This export is without the secrets in ${withheld.places}.`, {
      label: 'Export with them',
      run: () => exportProject(run, extension, true),
    });
}
