import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { fromStored } from '../../run/binary.ts';
import type { FileTree, ReadContent } from '../../run/contents.ts';

/** What becomes one commit. */
export interface Revision {
  /** The length of the run's log at that point. A later revision has a greater one. */
  position: number;
  message: string;
  files: FileTree;
}

export interface Revisions {
  revisions: readonly Revision[];
  read: ReadContent;
  executable: readonly string[];
}

export const AUTHOR = { name: 'Tabwright', email: 'tabwright@users.invalid' };
export const BRANCH = 'main';

export function bytesOf(stored: string): Uint8Array {
  const content = fromStored(stored);
  return typeof content === 'string' ? utf8ToBytes(content) : content;
}

export const blobIdOf = (bytes: Uint8Array): string =>
  bytesToHex(sha1(concatBytes(utf8ToBytes(`blob ${bytes.length}\0`), bytes)));

export const modeOf = (path: string, executable: ReadonlySet<string>): string =>
  executable.has(path) ? '100755' : '100644';

/** The trailer tells a later push or `resume` which revisions a branch has already. */
export const commitMessage = ({ message, position }: Omit<Revision, 'files'>, run: string): string =>
  `${message}\n\nTabwright-Run: ${run}/${position}\n`;

/** Null for a commit of another run, or of the user's own. */
export function positionIn(message: string, run: string): number | null {
  const [, id, position] = /(?:^|\n)Tabwright-Run: (\S+)\/(\d+)\s*$/.exec(message) ?? [];
  return id === run ? Number(position) : null;
}
