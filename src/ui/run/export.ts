import { exportAs } from '../../engine/exports.ts';
import { programIsFinished } from '../../run/state.ts';
import { fileNameFor } from '../../sharing/project-zip.ts';
import { download } from '../parts/download.ts';
import type { RunView } from './run-view.svelte.ts';

/** Exports the files that are on show. Only the finished work gets the plain name, so that a part cannot pass for it. */
export async function exportProject(run: RunView, extension = 'zip'): Promise<void> {
  await run.session.settled();
  const { state, kind, timeline } = run;
  const name = fileNameFor(run.title);
  const suffix = timeline.cursor === null && programIsFinished(state) ? '' : `-at-step-${timeline.position + 1}`;
  const content = await exportAs(extension, { state, kind, read: run.session.journal.read }, name);
  if (content === '')
    throw new Error(`Nothing has changed ${timeline.cursor === null ? 'yet' : 'by this step'}, so there is no patch.`);
  download(`${name}${suffix}.${extension}`, content);
}
