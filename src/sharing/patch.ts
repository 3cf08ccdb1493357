// What a run changed in a project, as `git apply` takes it.
import { formatPatch, OMIT_HEADERS, structuredPatch, type StructuredPatch, type StructuredPatchHunk } from 'diff';
import { fromStored, isBinary } from '../run/binary.ts';
import { changedPaths, type FileTree, type ReadContent } from '../run/contents.ts';
import type { ImportFacts } from '../run/left-out.ts';
import { blobIdOf } from './git/revision.ts';

/** Bounds the diff's time. Past it all of the file's lines are replaced. */
const MAX_EDITS = 5000;
const SKIPS_REMOVALS =
  'In a subfolder of a repository, git skips the removal of an empty or binary file. Run this there from the root, with --directory=SUBFOLDER.\n';
const NO_FILE = '/dev/null';
/** Only git's own headers can make an empty file, but a line with no text and no end comes to the same. */
const NOTHING: StructuredPatchHunk = {
  oldStart: 1,
  oldLines: 0,
  newStart: 1,
  newLines: 1,
  lines: ['+', '\\ No newline at end of file'],
};

/** A file that is absent is null. */
interface Change {
  path: string;
  before: string | Uint8Array | null;
  after: string | null;
  isExecutable: boolean;
}

function hunksOf(before: string, after: string): StructuredPatchHunk[] {
  const options = { context: 3, maxEditLength: before && after ? MAX_EDITS : Infinity };
  const patch = structuredPatch('', '', before, after, undefined, undefined, options);
  if (patch) return patch.hunks;
  const [[removal], [addition]] = [hunksOf(before, ''), hunksOf('', after)];
  if (!removal || !addition) return [];
  return [{ ...addition, oldStart: 1, oldLines: removal.oldLines, lines: [...removal.lines, ...addition.lines] }];
}

function headerOf({ path, before, after, isExecutable }: Change): Omit<StructuredPatch, 'hunks'> {
  const [isCreate, isDelete] = [before === null, after === null];
  return {
    oldFileName: isCreate ? NO_FILE : `a/${path}`,
    newFileName: isDelete ? NO_FILE : `b/${path}`,
    oldHeader: undefined,
    newHeader: undefined,
    isCreate,
    isDelete,
    ...(isExecutable && isDelete && { oldMode: '100755' }),
  };
}

/** git takes a file's own hash in place of its bytes. */
function binaryRemoval(change: Change, bytes: Uint8Array): string {
  const patch = formatPatch({ ...headerOf(change), hunks: [], isGit: true, isBinary: true });
  return patch.replace(/^Binary files /m, `index ${blobIdOf(bytes)}..${'0'.repeat(40)}\n$&`);
}

function patchOf(change: Change, isGit: boolean): string {
  const { before, after } = change;
  if (before instanceof Uint8Array)
    return (
      binaryRemoval({ ...change, after: null }, before) +
      (after === null ? '' : patchOf({ ...change, before: null }, isGit))
    );
  const hunks = hunksOf(before ?? '', after ?? '');
  if (isGit) return formatPatch({ ...headerOf(change), hunks, isGit });
  // The blank line ends git's header, which would otherwise take in the next file's names.
  if (hunks.length === 0 && after === null) return `${formatPatch({ ...headerOf(change), hunks, isGit: true })}\n`;
  const names = { ...OMIT_HEADERS, includeFileHeaders: true };
  return formatPatch({ ...headerOf(change), hunks: hunks.length > 0 ? hunks : [NOTHING] }, names);
}

/**
 * git reads the paths under its own headers from the repository's root, and silently skips those outside the current
 * folder. So where the project's place is unknown, the headers are plain ones, which start from the current folder.
 */
export async function writePatch(
  before: FileTree,
  after: FileTree,
  read: ReadContent,
  { repositoryPath, executable = [] }: ImportFacts = {},
): Promise<string> {
  const contentOf = (hash: string | undefined): Promise<string> | null => (hash === undefined ? null : read(hash));
  // Removals come first, since a new file may take the place of a folder.
  const paths = changedPaths(before, after).sort((a, b) => Number(after.has(a)) - Number(after.has(b)));
  const binaries: string[] = [];
  const parts = paths.map(async (path) => {
    const old = await contentOf(before.get(path));
    const change = {
      path: (repositoryPath ?? '') + path,
      before: old === null ? null : fromStored(old),
      after: await contentOf(after.get(path)),
      isExecutable: executable.includes(path),
    };
    // Such a file can only have come from the user's own folder.
    if (isBinary(change.after ?? '')) return void binaries.push(`${path} is not text, and is not in this patch.\n`);
    return patchOf(change, repositoryPath !== undefined);
  });
  const patch = (await Promise.all(parts)).join('');
  const skips = repositoryPath === undefined && /^diff --git /m.test(patch) ? SKIPS_REMOVALS : '';
  return patch && skips + binaries.sort().join('') + patch;
}
