// The disk as plain data, which a child process starts from and hands back changed.
import { Buffer } from 'node:buffer';
import { folderOf } from '../../modules/paths.ts';
import type { DiskChanges } from '../jobs.ts';
import { fs } from './builtins/fs.ts';

// A test may have left its mocks of these in place.
const { readdirSync, lstatSync, readlinkSync, readFileSync } = fs;

export function imageOfDisk(folder = '', image: DiskChanges = new Map()): DiskChanges {
  for (const name of readdirSync(folder || '/')) {
    const path = `${folder}/${name}`;
    const stats = lstatSync(path);
    if (stats.isDirectory()) imageOfDisk(path, image.set(path, { kind: 'folder' }));
    else if (stats.isSymbolicLink()) image.set(path, { kind: 'link', content: readlinkSync(path) });
    else image.set(path, { kind: 'file', content: new Uint8Array(readFileSync(path)) });
  }
  return image;
}

export function changesSince(earlier: DiskChanges): DiskChanges {
  const now = imageOfDisk();
  const changed = [...now].filter(([path, entry]) => {
    const old = earlier.get(path);
    return old?.kind !== entry?.kind || !Buffer.from(old?.content ?? '').equals(Buffer.from(entry?.content ?? ''));
  });
  const removed = [...earlier.keys()].filter((path) => !now.has(path));
  return new Map([...removed.map((path): [string, null] => [path, null]), ...changed]);
}

export function applyChanges(changes: DiskChanges): void {
  for (const [path, entry] of changes) {
    if (!entry) fs.rmSync(path, { recursive: true, force: true });
    else fs.mkdirSync(entry.kind === 'folder' ? path : folderOf(path), { recursive: true });
    if (entry?.kind === 'file') fs.writeFileSync(path, entry.content);
    if (entry?.kind === 'link') fs.symlinkSync(entry.content, path);
  }
}
