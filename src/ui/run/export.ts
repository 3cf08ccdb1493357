import { readProject } from '../../run/contents.ts';
import { fileNameFor, zipProject } from '../../sharing/project-zip.ts';
import { download } from '../parts/download.ts';
import type { RunView } from './run-view.svelte.ts';

export async function exportProject(run: RunView): Promise<void> {
  await run.session.settled();
  const name = fileNameFor(run.title);
  download(`${name}.zip`, zipProject(name, await readProject(run.state.files, run.session.journal.read)));
}
