import { exportAs } from '../../engine/exports.ts';
import { fileNameFor } from '../../sharing/project-zip.ts';
import { download } from '../parts/download.ts';
import type { RunView } from './run-view.svelte.ts';

export async function exportProject(run: RunView, extension = 'zip'): Promise<void> {
  await run.session.settled();
  const name = fileNameFor(run.title);
  const content = await exportAs(extension, { state: run.state, kind: run.kind, read: run.session.journal.read }, name);
  if (content === '') throw new Error('Nothing has changed yet, so there is no patch.');
  download(`${name}.${extension}`, content);
}
