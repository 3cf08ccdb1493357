import { detectKind } from '../../kinds/index.ts';
import { treeOfChosen } from '../../sharing/chosen-project.ts';
import { importProject, type ImportedProject } from '../../sharing/imported-project.ts';
import { siftProject } from '../../sharing/sift-project.ts';
import { keyFinder } from '../../engine/key-finder.ts';
import { browserKeys } from '../../storage/keys.ts';
import type { Chosen } from '../parts/file-drops.ts';

export async function readChosenProject(
  chosen: Chosen,
): Promise<{ name: string; project: ImportedProject; kind: string }> {
  const root = await treeOfChosen(chosen.files, chosen.entries);
  const project = await importProject(await siftProject(root), keyFinder(browserKeys));
  return { name: root.name || 'Your files', project, kind: detectKind(project.files.map(([path]) => path)).name };
}
