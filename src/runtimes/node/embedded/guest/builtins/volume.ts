// memfs, corrected where it accepts what Node refuses or answers otherwise.
import { join, resolve } from 'node:path';
import { memfs } from 'memfs';
import { systemError, wrongType, type Callback } from '../errors.ts';
import { process } from './process-object.ts';

const owner = {
  platform: 'linux',
  env: {},
  cwd: () => process.cwd(),
  emitWarning: () => undefined,
  getuid: () => 1000,
  getgid: () => 1000,
};

export const volume = memfs({}, { process: owner });

/** The promise API and the streams call the volume's methods, so both are replaced. */
export function replace(name: string, wrap: (original: Callback) => Callback): void {
  const original = Reflect.get(volume.vol, name) as Callback | undefined;
  if (!original) return;
  const method = Object.assign(wrap(original.bind(volume.vol)), original);
  for (const target of [volume.fs, volume.vol]) Reflect.set(target, name, method);
}

for (const name of ['writeFile', 'appendFile', 'write'].flatMap((each) => [each, `${each}Sync`]))
  replace(name, (write) => (file, data, ...rest) => {
    if (typeof data === 'string' || ArrayBuffer.isView(data)) return write(file, data, ...rest);
    throw wrongType('data', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  });

const core = volume.vol._core;
const { O_APPEND, O_RDONLY, O_WRONLY } = volume.fs.constants;
const ACCESS_MODE = 0b11;

for (const [syscall, wrongMode] of [
  ['read', O_WRONLY],
  ['write', O_RDONLY],
] as const) {
  const transfer = (core[syscall] as Callback).bind(core);
  Reflect.set(core, syscall, (fd: number, ...rest: unknown[]) => {
    if ((core.getFileByFdOrThrow(fd, syscall).flags & ACCESS_MODE) !== wrongMode) return transfer(fd, ...rest);
    throw systemError('EBADF', `EBADF: bad file descriptor, ${syscall}`, { syscall });
  });
}

/** The files that have been opened for writing, by absolute path. */
export const written = new Set<string>();

const open = (core.open as Callback).bind(core);
Reflect.set(core, 'open', (path: string, flags: number, ...rest: unknown[]) => {
  const fd = open(path, flags, ...rest);
  // Lines that are appended to a log leave each other whole.
  if ((flags & ACCESS_MODE) !== O_RDONLY && !(flags & O_APPEND)) written.add(resolve(process.cwd(), path));
  return fd;
});

interface Entry {
  name: string;
  isDirectory(): boolean;
}

// memfs makes the paths in a listing absolute, and orders a recursive one by bare name.
replace('_readdir', (list) => (folder, given) => {
  const options = given as { recursive?: boolean; withFileTypes?: boolean };
  if (!options.recursive && !options.withFileTypes) return list(folder, options);
  const found: unknown[] = [];
  const folders = [''];
  for (const inner of folders) {
    const parentPath = inner ? join(folder as string, inner) : folder;
    for (const entry of list(parentPath, { ...options, recursive: false, withFileTypes: true }) as Entry[]) {
      found.push(
        options.withFileTypes ? Object.assign(entry, { parentPath, path: parentPath }) : join(inner, entry.name),
      );
      if (options.recursive && entry.isDirectory()) folders.push(join(inner, entry.name));
    }
  }
  return found;
});
