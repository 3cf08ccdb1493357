import type { ProjectFiles } from '../../run/runtime.ts';
import type { Downloads } from '../downloads.ts';
import { CATALOGUE, downloadArchive } from './archives.ts';
import { choose, notesOn } from './catalogue.ts';
import { readManifest } from './manifest.ts';
import { isTypeScript } from './modules/paths.ts';
import type { Supplies } from './modules/supplies.ts';

export type { Supplies };

/** amaro's single CommonJS file. */
export function downloadStripper(downloads: Downloads): Promise<Blob> {
  return downloadArchive(downloads, 'stripper');
}

/** What one state of a project runs with, and what the model should know about it. */
export async function needsOf(
  files: ProjectFiles,
  downloads: Downloads,
): Promise<{ supplies: Supplies; notes: string[] }> {
  const dependencies = readManifest(files)?.dependencies ?? {};
  const chosen = Object.entries(dependencies).map(([name, range]) => ({
    name,
    bundled: choose(CATALOGUE.packages, name, range),
  }));
  const [stripper, archives] = await Promise.all([
    [...files.keys()].some(isTypeScript) ? downloadStripper(downloads) : null,
    Promise.all(chosen.flatMap(({ bundled }) => (bundled ? [downloadArchive(downloads, bundled.archive)] : []))),
  ]);
  const declared = Object.fromEntries(chosen.map(({ name, bundled }) => [name, bundled?.folder ?? null]));
  return { supplies: { declared, archives, stripper }, notes: notesOn(CATALOGUE.packages, dependencies) };
}
