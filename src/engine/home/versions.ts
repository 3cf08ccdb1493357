// How a folder that the user shows us relates to a run.
import type { FileTree } from '../../run/contents.ts';
import type { RunEvent } from '../../run/events.ts';
import { hashOf } from '../../run/hash.ts';

/** The files of a folder that are as the run has had them at some time. */
export function knownVersions(folder: FileTree, events: readonly RunEvent[]): Map<string, string> {
  const written = events.flatMap((event) => (event.type === 'changed' ? event.files : []));
  return new Map(
    written.flatMap(({ path, hash }) => (hash !== null && folder.get(path) === hash ? [[path, hash]] : [])),
  );
}

/** Taking in another project, or all of someone's documents, would be hard to undo. */
export function requireRelated(name: string, folder: FileTree, known: FileTree, ours: FileTree, advice: string): void {
  const isAlike = ours.size > 0 && [...ours.keys()].filter((path) => folder.has(path)).length > ours.size / 2;
  if (!isAlike && ![...known.values()].some((hash) => hash !== hashOf('')))
    throw new Error(`${name || 'That folder'} does not hold this project. ${advice}`);
}
