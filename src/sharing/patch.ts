// What a run changed in an imported project, as `git apply` takes it.
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { formatPatch, structuredPatch, type StructuredPatchHunk } from 'diff';
import { fromStored } from '../run/binary.ts';
import { changedPaths, type FileTree, type ReadContent } from '../run/contents.ts';

/** Bounds the diff's time. Past it the file is removed and added again. */
const MAX_EDITS = 5000;
const NO_FILE = '/dev/null';

/** A file that is absent is null. */
function headed(path: string, before: unknown, after: unknown, hunks: StructuredPatchHunk[], isBinary = false): string {
  const [isCreate, isDelete] = [before === null, after === null];
  const names = { oldFileName: isCreate ? NO_FILE : `a/${path}`, newFileName: isDelete ? NO_FILE : `b/${path}` };
  return formatPatch({
    ...names,
    oldHeader: undefined,
    newHeader: undefined,
    hunks,
    isGit: true,
    isCreate,
    isDelete,
    isBinary,
  });
}

/** git takes a file's own hash in place of its bytes. */
function binaryRemoval(path: string, bytes: Uint8Array): string {
  const hash = bytesToHex(sha1(concatBytes(utf8ToBytes(`blob ${bytes.length}\0`), bytes)));
  return headed(path, bytes, null, [], true).replace(/^Binary files /m, `index ${hash}..${'0'.repeat(40)}\n$&`);
}

function patchOf(path: string, before: string | Uint8Array | null, after: string | null): string {
  const addition = (): string => (after === null ? '' : patchOf(path, null, after));
  if (before instanceof Uint8Array) return binaryRemoval(path, before) + addition();
  const maxEditLength = before && after ? MAX_EDITS : Infinity;
  const patch = structuredPatch(path, path, before ?? '', after ?? '', undefined, undefined, {
    context: 3,
    maxEditLength,
  });
  return patch ? headed(path, before, after, patch.hunks) : patchOf(path, before, null) + addition();
}

export async function writePatch(before: FileTree, after: FileTree, read: ReadContent): Promise<string> {
  const contentOf = (hash: string | undefined): Promise<string> | null => (hash === undefined ? null : read(hash));
  // Removals come first, since a new file may take the place of a folder.
  const paths = changedPaths(before, after).sort((a, b) => Number(after.has(a)) - Number(after.has(b)));
  const parts = paths.map(async (path) => {
    const old = await contentOf(before.get(path));
    // A run writes only text.
    return patchOf(path, old === null ? null : fromStored(old), await contentOf(after.get(path)));
  });
  return (await Promise.all(parts)).join('');
}
