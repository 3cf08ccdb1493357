// "Update from a folder": brings back what the user has changed in an export, where no folder can be linked.
import type { Contents } from '../../run/contents.ts';
import type { CopyStore } from '../../run/copies.ts';
import { differences, isSameText, readFolder } from '../../sharing/folder-edits.ts';
import type { FolderItem } from '../../sharing/sift-project.ts';
import type { Journal } from '../journal.ts';
import type { Session } from '../session.ts';
import { extrasOf } from './extras.ts';
import { takeEdits, type Edit } from './take-edits.ts';
import { knownVersions, requireRelated } from './versions.ts';

export interface Offer extends Edit {
  /** Why it would lose something of the run's, and so is taken only if the user says so. */
  doubt: string | null;
}

export interface Update {
  offers: Offer[];
  held: ReadonlyMap<string, string>;
  contents: Contents;
  /** The folder's files, as far as the run knows their versions already. */
  base: ReadonlyMap<string, string>;
}

export async function planUpdate(
  journal: Journal,
  root: FolderItem,
  copies: CopyStore,
  holdsKey: (text: string) => boolean,
): Promise<Update> {
  const { state, kind, read, events, id } = journal;
  const base = new Map((await copies.get(id, 'exported')) ?? state.origin?.files);
  const sides = { base, ours: state.files, read, holdsKey };
  const { files, contents, held } = await readFolder(root, sides);
  const known = knownVersions(files, events);
  requireRelated(root.name, files, known, state.files, 'Choose the folder that you exported.');
  const extras = new Set((await extrasOf(state, kind, read)).map(([path]) => path));
  const { fromOthers: withheld } = await journal.secrets();
  const { theirs, clashes } = differences(files, sides);
  const [offers, isClash] = [[] as Offer[], new Set(clashes)];
  for (const path of [...theirs, ...clashes].sort().filter((each) => !extras.has(each) && !held.has(each))) {
    const [hash = null, seen = null] = [files.get(path), state.files.get(path)];
    const before = withheld.places && base.has(path) ? await read(base.get(path) ?? '') : '';
    const hasSecret = withheld.isIn(before);
    // A repository has such a file without its secrets, or not at all.
    if (hasSecret && (hash === null || isSameText(withheld.fromFile(before), contents.get(hash) ?? ''))) continue;
    const doubt = known.has(path)
      ? 'it is an earlier version of the run’s'
      : isClash.has(path)
        ? 'it has changed here too'
        : hasSecret
          ? 'an export may have had it without its secret'
          : null;
    offers.push({ path, hash, seen, doubt });
  }
  return { offers, held, contents, base: new Map([...base, ...known]) };
}

/** The next patch then starts from the folder as it is. */
export async function applyUpdate(
  session: Session,
  { contents, base }: Update,
  taken: readonly Edit[],
  copies: CopyStore,
): Promise<void> {
  await session.steer(takeEdits(taken, contents));
  const { id, state } = session.journal;
  const isIn = ({ path, hash }: Edit): boolean => (state.files.get(path) ?? null) === hash;
  const files = new Map(base);
  for (const { path, hash } of taken.filter(isIn))
    if (hash === null) files.delete(path);
    else files.set(path, hash);
  await copies.put(id, 'exported', [...files]);
  if (!taken.every(isIn))
    throw new Error('Some of those files changed here meanwhile, and were left as they are. Choose the folder again.');
}
