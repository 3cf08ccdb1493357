// The disk as plain data, which a child process starts from and hands back changed.
import { Buffer } from 'node:buffer';
import { ownBytes } from '../../../sandbox/own-bytes.ts';
import { folderOf } from '../../modules/paths.ts';
import type { DiskChanges, DiskEntry } from '../jobs.ts';
import { fs } from './builtins/fs.ts';
import { volume } from './builtins/volume.ts';

// A test may have left its mocks of these in place.
const { readdirSync, lstatSync, readlinkSync, readFileSync } = fs;

const nodeAt = (path: string): { mtime: Date } => volume.vol._core.getResolvedLinkOrThrow(path).getNode();

/** By a file's `mtime` object, which any write replaces. A file that nobody wrote is neither copied nor compared. */
const untouched = new WeakMap<Date, DiskEntry>();

function fileAt(path: string): DiskEntry {
  return untouched.get(nodeAt(path).mtime) ?? { kind: 'file', content: new Uint8Array(readFileSync(path)) };
}

export function imageOfDisk(folder = '', image: DiskChanges = new Map()): DiskChanges {
  for (const name of readdirSync(folder || '/')) {
    const path = `${folder}/${name}`;
    const stats = lstatSync(path);
    if (stats.isDirectory()) imageOfDisk(path, image.set(path, { kind: 'folder' }));
    else image.set(path, stats.isSymbolicLink() ? { kind: 'link', content: readlinkSync(path) } : fileAt(path));
  }
  return image;
}

export function changesSince(earlier: DiskChanges): DiskChanges {
  const now = imageOfDisk();
  const changed = [...now].filter(([path, entry]) => {
    const old = earlier.get(path);
    return old?.kind !== entry?.kind || old?.content !== entry?.content;
  });
  const removed = [...earlier.keys()].filter((path) => !now.has(path));
  return new Map([...removed.map((path): [string, null] => [path, null]), ...changed]);
}

/** The file takes the entry's bytes as they are. */
function adopt(path: string, entry: DiskEntry & { kind: 'file' }): void {
  const { buffer, byteOffset, length } = (entry.content = ownBytes(entry.content));
  fs.writeFileSync(path, '');
  const filled = { buf: Buffer.from(buffer, byteOffset, length), size: length, capacity: length, mtime: new Date() };
  untouched.set(Object.assign(nodeAt(path), filled).mtime, entry);
}

export function applyChanges(changes: DiskChanges): void {
  for (const [path, entry] of changes) {
    if (!entry) fs.rmSync(path, { recursive: true, force: true });
    else fs.mkdirSync(entry.kind === 'folder' ? path : folderOf(path), { recursive: true });
    if (entry?.kind === 'file') adopt(path, entry);
    if (entry?.kind === 'link') fs.symlinkSync(entry.content, path);
  }
}
