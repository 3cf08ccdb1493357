// Python's files, which live outside WebAssembly's memory.
import type { Emscripten, FileNode, FileSystem } from './emscripten.ts';

const DISK_LIMIT_BYTES = 1e9;
/** Dropped files wait for the garbage collector, while ending the worker frees them at once. */
const MAX_DROPPED_BYTES = 64e6;

let written = 0;

/** Past the limit, the disk is full. */
export function limitDisk({ FS, ERRNO_CODES }: Emscripten): void {
  const { write } = FS;
  FS.write = (stream, buffer, offset, length, ...rest) => {
    written += FS.isFile(stream.node.mode) ? length : 0;
    if (written > DISK_LIMIT_BYTES) throw new FS.ErrnoError(ERRNO_CODES.ENOSPC);
    return write.call(FS, stream, buffer, offset, length, ...rest);
  };
}

function* nodesOf({ nameTable }: FileSystem): Generator<FileNode> {
  for (let node of nameTable) for (; node; node = node.name_next) yield node;
}

/** Returns what puts every file, folder and descriptor back. That throws if a file of today has been written to. */
export function saveDisk(FS: FileSystem): () => void {
  const copy = (node: FileNode): FileNode =>
    FS.isDir(node.mode) && node.contents ? { ...node, contents: { ...node.contents } } : { ...node };
  const nodes = [...nodesOf(FS)].map((node) => ({ node, was: copy(node) }));
  const open = FS.streams.flatMap((stream) =>
    stream ? [{ stream, was: { ...stream }, at: { ...stream.shared } }] : [],
  );
  const [nameTable, streams, writtenBefore] = [[...FS.nameTable], [...FS.streams], written];
  const { currentPath, nextInode } = FS;
  return () => {
    if (written - writtenBefore > MAX_DROPPED_BYTES) throw new Error('Too much was written');
    for (const { node, was } of nodes) {
      // Bytes are written in place, and no copy is kept of them.
      if (FS.isFile(was.mode) && node.ctime !== was.ctime) throw new Error('An installed file was changed');
      Object.assign(node, copy(was));
    }
    for (const { stream, was, at } of open) Object.assign(stream, was, { shared: { ...at } });
    Object.assign(FS, { nameTable: [...nameTable], streams: [...streams], currentPath, nextInode });
    written = writtenBefore;
  };
}
