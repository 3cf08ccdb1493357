// How a folder that the user shows us relates to a run.
import { ignoredIn } from '../../kinds/ignored.ts';
import type { FileTree } from '../../run/contents.ts';
import type { RunEvent } from '../../run/events.ts';
import { hashOf } from '../../run/hash.ts';
import type { Withholding } from '../../secrets/withholding.ts';
import type { Sides } from '../../sharing/folder-edits.ts';
import type { Journal } from '../journal.ts';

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
    throw new Error(`${name ? `“${name}”` : 'That folder'} does not hold this project. ${advice}`);
}

/** The run's side of a comparison with a folder. */
export async function sidesOf(
  journal: Journal,
  base: FileTree,
  holdsKey: Sides['holdsKey'],
): Promise<Sides & { withheld: Withholding }> {
  const withheld = (await journal.secrets()).fromOthers;
  const { state, read, kind } = journal;
  return {
    base,
    ours: state.files,
    read,
    holdsKey,
    ignored: ignoredIn(kind),
    withheld,
    masked: (stored) => withheld.fromFile(stored),
  };
}

/** By path, the version of each file that was last written by the user's own hand. */
export function writtenByUser(events: readonly RunEvent[]): Map<string, string | null> {
  const last = new Map<string, string | null>();
  for (const { files, by } of events.filter((event) => event.type === 'changed'))
    for (const { path, hash } of files) last.set(path, by === 'user' ? hash : null);
  return last;
}
