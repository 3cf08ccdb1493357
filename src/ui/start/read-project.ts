import { detectKind } from '../../kinds/index.ts';
import { holdsRuns } from '../../sharing/backup-file.ts';
import { treeOfChosen } from '../../sharing/chosen-project.ts';
import { importProject, type ImportedProject } from '../../sharing/imported-project.ts';
import { ZIP_NAME } from '../../sharing/read-zip.ts';
import { siftProject } from '../../sharing/sift-project.ts';
import { keyFinder } from '../../engine/key-finder.ts';
import { browserKeys } from '../../storage/keys.ts';
import type { Chosen } from '../parts/file-drops.ts';

export interface ChosenProject {
  name: string;
  project: ImportedProject;
  kind: string;
  /** Reads it again, with these files in spite of their secrets. */
  read: (wanted: readonly string[]) => Promise<ImportedProject>;
}

/** A run file or a backup is no project, and gives `runs`. */
export async function readChosenProject(chosen: Chosen): Promise<ChosenProject | 'runs'> {
  const [first] = chosen.files;
  if (first && chosen.files.every(({ name }) => ZIP_NAME.test(name)) && (await holdsRuns(first))) return 'runs';
  const root = await treeOfChosen(chosen.files, chosen.entries);
  const sifted = await siftProject(root);
  const read = (wanted: readonly string[]): Promise<ImportedProject> =>
    importProject(sifted, keyFinder(browserKeys), wanted);
  const project = await read([]);
  return { name: root.name || 'Your files', project, kind: detectKind(project.files.map(([path]) => path)).name, read };
}
