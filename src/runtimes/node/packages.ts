import type { Finding } from '../../run/findings.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import type { Downloads } from '../downloads.ts';
import { CATALOGUE, downloadArchive } from './archives.ts';
import { choose, findingsOn } from './catalogue.ts';
import { isTypeScript, PROJECT } from './modules/paths.ts';
import type { Supplies } from './modules/supplies.ts';
import { dependenciesOf, workspacesOf } from './workspaces.ts';

export type { Supplies };

/** amaro's single CommonJS file. */
export function downloadStripper(downloads: Downloads): Promise<Blob> {
  return downloadArchive(downloads, 'stripper');
}

/** What one state of a project runs with, and what the model should know about it. */
export async function needsOf(
  files: ProjectFiles,
  downloads: Downloads,
): Promise<{ supplies: Supplies; findings: Finding[] }> {
  const dependencies = dependenciesOf(files);
  const chosen = Object.entries(dependencies).map(([name, range]) => ({
    name,
    bundled: choose(CATALOGUE.packages, name, range),
  }));
  const [stripper, archives] = await Promise.all([
    [...files.keys()].some(isTypeScript) ? downloadStripper(downloads) : null,
    Promise.all(chosen.flatMap(({ bundled }) => (bundled ? [downloadArchive(downloads, bundled.archive)] : []))),
  ]);
  const declared = Object.fromEntries([
    ...chosen.map(({ name, bundled }) => [name, bundled?.folder ?? null] as const),
    ...workspacesOf(files).map(({ name, folder }) => [name, `${PROJECT}/${folder}`] as const),
  ]);
  return { supplies: { declared, archives, stripper }, findings: findingsOn(CATALOGUE.packages, dependencies) };
}
