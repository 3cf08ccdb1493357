import type { CodeDomain } from '../../run/settings.ts';
import { treeOfChosen } from '../../sharing/chosen-project.ts';
import { importProject, type ImportedProject } from '../../sharing/imported-project.ts';
import { siftProject } from '../../sharing/sift-project.ts';
import { detectDomain } from '../app/detect-domain.ts';
import { keyFinder } from '../app/key-finder.ts';
import type { Chosen } from '../parts/file-drops.ts';

export async function readChosenProject(
  chosen: Chosen,
): Promise<{ name: string; project: ImportedProject; domain: CodeDomain }> {
  const root = await treeOfChosen(chosen.files, chosen.entries);
  const project = await importProject(await siftProject(root), keyFinder());
  return { name: root.name || 'Your files', project, domain: detectDomain(project.files.map(([path]) => path)) };
}
