// As much of the File System Access API as we use, over a real folder.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

function existing(path: string, create?: () => void) {
  if (!existsSync(path)) create?.();
  if (!existsSync(path)) throw new DOMException('It is not there.', 'NotFoundError');
  return path;
}

const fileHandle = (path: string) => ({
  kind: 'file',
  name: basename(path),
  getFile: async () =>
    new File([readFileSync(existing(path))], basename(path), { lastModified: statSync(path).mtimeMs }),
  createWritable: async () => ({
    write: async (content) => writeFileSync(path, content),
    close: async () => undefined,
  }),
});

export function handleOf(path: string, permission = { state: 'granted' }): FileSystemDirectoryHandle {
  const inside = (name: string) => join(path, name);
  return {
    kind: 'directory',
    name: basename(path),
    queryPermission: async () => permission.state,
    requestPermission: async () => (permission.state = 'granted'),
    async *keys() {
      yield* readdirSync(existing(path));
    },
    async *values() {
      for (const entry of readdirSync(existing(path), { withFileTypes: true }))
        yield (entry.isDirectory() ? handleOf : fileHandle)(inside(entry.name));
    },
    getDirectoryHandle: async (name, { create }) =>
      handleOf(existing(inside(name), () => create && mkdirSync(inside(name)))),
    getFileHandle: async (name, { create }) =>
      fileHandle(existing(inside(name), () => create && writeFileSync(inside(name), ''))),
    removeEntry: async (name) => (statSync(existing(inside(name))).isDirectory() ? rmdirSync : rmSync)(inside(name)),
  } as never;
}
