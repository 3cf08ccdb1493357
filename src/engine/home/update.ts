// "Update from a folder": brings back what the user has changed in an export, where no folder can be linked.
import type { Contents } from '../../run/contents.ts';
import type { CopyStore, Export } from '../../run/copies.ts';
import { hashOf } from '../../run/hash.ts';
import { differences, isCopyOf, readFolder } from '../../sharing/folder-edits.ts';
import type { FolderItem } from '../../sharing/sift-project.ts';
import { setOrDelete } from '../../util/set-or-delete.ts';
import type { Journal } from '../journal.ts';
import type { Session } from '../session.ts';
import { exportsOf, noteExport } from './exported.ts';
import { extrasOf } from './extras.ts';
import { takeEdits, type Edit } from './take-edits.ts';
import { knownVersions, requireRelated, sidesOf } from './versions.ts';

export interface Offer extends Edit {
  /** Why it would lose something of the run's, and so is taken only if the user says so. */
  doubt: string | null;
}

export interface Update {
  offers: Offer[];
  held: ReadonlyMap<string, string>;
  contents: Contents;
  /** The folder, as far as the run knows its files' versions already. */
  copy: Export;
}

export async function planUpdate(
  journal: Journal,
  root: FolderItem,
  copies: CopyStore,
  holdsKey: (text: string) => boolean,
): Promise<Update> {
  const { state, kind, read, events, id } = journal;
  const [last] = await exportsOf(copies, id);
  const base = new Map(last?.files ?? state.origin?.files);
  const sides = await sidesOf(journal, base, holdsKey);
  const { files, contents, held } = await readFolder(root, sides);
  const known = knownVersions(files, events);
  requireRelated(root.name, files, known, state.files, 'Choose the folder that you exported.');
  const extras = new Set((await extrasOf(state, kind, read, sides.withheld)).map(([path]) => path));
  const { theirs, clashes } = differences(files, sides);
  const isClash = new Set(clashes);
  const isOlder = [...known].some(([path, hash]) => hash !== base.get(path) && hash !== state.files.get(path));
  function doubtOn(path: string): string | null {
    if (known.has(path)) return 'it is an earlier version of the run’s';
    if (isClash.has(path)) return 'it has changed here too';
    return isOlder && !files.has(path) ? 'the folder may be from before it was made' : null;
  }
  const offers = [...theirs, ...clashes]
    .sort()
    .filter((path) => !extras.has(path) && !held.has(path))
    .map((path) => ({
      path,
      hash: files.get(path) ?? null,
      seen: state.files.get(path) ?? null,
      doubt: doubtOn(path),
    }));
  const { form = state.origin ? 'patch' : 'zip', extras: given = [] } = last ?? {};
  // One that an editor or git has only given other line ends is still ours. It is noted as the folder has it.
  const found = given.map(([path, text]) => {
    const hash = files.get(path) ?? '';
    const there = hash === hashOf(text) ? text : contents.get(hash);
    return there !== undefined && isCopyOf(text, there, sides)
      ? { path, text: there, isOurs: true }
      : { path, text, isOurs: false };
  });
  const copy = {
    form,
    label: 'the update',
    at: Date.now(),
    files: [...new Map([...base, ...known])],
    extras: found.map(({ path, text }): [string, string] => [path, text]),
    leftAlone: found.flatMap(({ path, isOurs }) => (isOurs ? [] : path)),
  };
  return { offers, held, contents, copy };
}

/** The next patch then starts from the folder as it is. */
export async function applyUpdate(
  session: Session,
  { contents, copy }: Update,
  taken: readonly Edit[],
  copies: CopyStore,
): Promise<void> {
  await session.steer(takeEdits(taken, contents));
  const { id, state } = session.journal;
  const isIn = ({ path, hash }: Edit): boolean => (state.files.get(path) ?? null) === hash;
  const files = new Map(copy.files);
  for (const { path, hash } of taken.filter(isIn)) setOrDelete(files, path, hash);
  await noteExport(copies, id, { ...copy, files: [...files] });
  if (!taken.every(isIn))
    throw new Error('Some of those files changed here meanwhile, and were left as they are. Choose the folder again.');
}
