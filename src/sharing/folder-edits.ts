// What a person has changed in their own copy of a project. The page and the command share this.
import pLimit from 'p-limit';
import { isBinary, toStored } from '../run/binary.ts';
import type { Contents, FileTree, ReadContent } from '../run/contents.ts';
import { hashOf } from '../run/hash.ts';
import { MAX_FILE_LENGTH } from '../run/paths.ts';
import { secretIn } from '../secrets/index.ts';
import { REMOVED } from '../secrets/mask.ts';
import { plainTextOf } from '../util/text-of.ts';
import { rulesOf } from './ignore-rules.ts';
import { itemAt, siftProject, type FileItem, type FolderItem, type Surroundings } from './sift-project.ts';

const READS_AT_ONCE = 32;
/** What an editor or the browser leaves beside a file while it saves. */
const PASSING = /(\.sw[a-p]|\.crswap|\.tmp|\.part|~|___jb_\w+___)$|(^|\/)(\.#[^/]*|#[^/]*#|4913)$/;

export interface Sides {
  /** The files as the folder was last known to have them. */
  base: FileTree;
  /** The run's. */
  ours: FileTree;
  /** It may reject a hash of `base`. */
  read: ReadContent;
  holdsKey: (text: string) => boolean;
  /** Patterns for what stays out, unless the folder's own rules say otherwise. */
  ignored: readonly string[];
  /** A file as a repository of ours has it, without its secrets. */
  masked?: (stored: string) => string;
}

export interface Reading {
  /** A file that differs from one of the run's only in its line ends has the hash of that one. */
  files: FileTree;
  /** Of the files that are neither side's. */
  contents: Contents;
  /** Why each of these cannot come in. */
  held: ReadonlyMap<string, string>;
}

/** By path, the hash of a file that has not been touched since it had this stamp. */
export type Stamps = Map<string, { stamp: string; hash: string }>;

const isSameText = (a: string, b: string): boolean =>
  a === b || (!isBinary(a) && !isBinary(b) && plainTextOf(a) === plainTextOf(b));

/** Whether a folder's file is this version of the run's, though it has other line ends or lacks its secrets. */
export const isCopyOf = (version: string, stored: string, { masked }: Sides): boolean =>
  isSameText(version, stored) || (masked !== undefined && isSameText(masked(version), stored));

function whyHeld(path: string, stored: string, earlier: string | undefined, { holdsKey }: Sides): string | null {
  if (stored.length > MAX_FILE_LENGTH) return `it is over the limit of ${MAX_FILE_LENGTH / 1e6} MB`;
  if (holdsKey(stored)) return 'it holds your key';
  if (stored.includes(REMOVED) && earlier?.includes(REMOVED) === false)
    return `it has “${REMOVED}” in place of a secret, which you must put back or take out`;
  // The run masks the secrets of a file that the user has let in.
  return earlier !== undefined && secretIn(path, earlier) ? null : (secretIn(path, stored)?.reason ?? null);
}

/** A file that the run has is read even if git ignores it. */
async function filesIn(root: FolderItem, known: Set<string>, around: Surroundings): Promise<Map<string, FileItem>> {
  const { files } = await siftProject(root, around);
  for (const path of files.keys()) if (PASSING.test(path) && !known.has(path)) files.delete(path);
  const top = await root.list();
  for (const path of [...known].filter((each) => !files.has(each))) {
    const item = await itemAt(top, path.split('/'));
    if (item?.kind === 'file') files.set(path, item);
  }
  return files;
}

export async function readFolder(
  root: FolderItem,
  sides: Sides,
  { around = { path: '', rules: [] }, stamps = new Map() }: { around?: Surroundings; stamps?: Stamps } = {},
): Promise<Reading> {
  const { base, ours, read } = sides;
  const [files, contents, held] = [new Map<string, string>(), new Map<string, string>(), new Map<string, string>()];
  const rules = [rulesOf(sides.ignored.join('\n'), around.path), ...around.rules];
  const found = await filesIn(root, new Set([...base.keys(), ...ours.keys()]), { ...around, rules });
  await pLimit(READS_AT_ONCE).map(found, async ([path, file]) => {
    const known = [ours.get(path), base.get(path)].filter((each) => each !== undefined);
    const [stamp, last] = [file.modified && `${file.modified} ${file.size}`, stamps.get(path)];
    if (last?.stamp === stamp && last && known.includes(last.hash)) return void files.set(path, last.hash);
    const stored = toStored(await file.read());
    let hash = hashOf(stored);
    if (!known.includes(hash)) {
      const versions = await Promise.all(known.map((each) => read(each).catch(() => undefined)));
      const same = known[versions.findIndex((each) => each !== undefined && isCopyOf(each, stored, sides))];
      const reason = same ? null : whyHeld(path, stored, versions[0], sides);
      if (reason !== null) held.set(path, reason);
      else if (!same) contents.set(hash, stored);
      hash = same ?? hash;
    }
    files.set(path, hash);
    if (stamp) stamps.set(path, { stamp, hash });
  });
  return { files, contents, held };
}

export interface Differences {
  /** Changed in the folder alone. */
  theirs: string[];
  /** Changed in the run alone. */
  ours: string[];
  /** Changed in both, and not alike. */
  clashes: string[];
}

export function differences(folder: FileTree, { base, ours }: Pick<Sides, 'base' | 'ours'>): Differences {
  const found: Differences = { theirs: [], ours: [], clashes: [] };
  for (const path of [...new Set([...folder.keys(), ...ours.keys()])].sort()) {
    const [was, here, there] = [base.get(path), ours.get(path), folder.get(path)];
    if (here !== there) found[here === was ? 'theirs' : there === was ? 'ours' : 'clashes'].push(path);
  }
  return found;
}
