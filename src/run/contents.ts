import { fromStored } from './binary.ts';
import type { ProjectFiles } from './runtime.ts';

/** Path to the hash of its content. */
export type FileTree = ReadonlyMap<string, string>;

/** Hash to content. */
export type Contents = ReadonlyMap<string, string>;

export type ReadContent = (hash: string) => Promise<string>;

export function sortedPaths(tree: ReadonlyMap<string, unknown>): string[] {
  return [...tree.keys()].sort();
}

/** Those that were added, removed or rewritten, in order. */
export function changedPaths(before: FileTree, after: FileTree): string[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort();
}

/** Path to content, in the order of the paths. */
export async function readFiles(tree: FileTree, read: ReadContent): Promise<Map<string, string>> {
  const entries = [...tree].sort(([a], [b]) => (a < b ? -1 : 1));
  return new Map(await Promise.all(entries.map(async ([path, hash]) => [path, await read(hash)] as const)));
}

/** A check holds two versions of a project, which share their binary files. */
const decoded = new Map<string, WeakRef<Uint8Array>>();

function contentOf(hash: string, stored: string): string | Uint8Array {
  const content = decoded.get(hash)?.deref() ?? fromStored(stored);
  if (typeof content !== 'string') decoded.set(hash, new WeakRef(content));
  return content;
}

/** The files as they would lie on a disk. Their bytes must not be changed. */
export async function readProject(tree: FileTree, read: ReadContent): Promise<ProjectFiles> {
  const files = [...(await readFiles(tree, read))];
  return new Map(files.map(([path, stored]) => [path, contentOf(tree.get(path) ?? '', stored)]));
}
