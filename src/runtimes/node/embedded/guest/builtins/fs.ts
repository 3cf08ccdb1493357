import { Buffer } from 'node:buffer';
import type * as NodeFs from 'node:fs';
import type { Disk } from '../../../modules/disk.ts';
import { isInPackages, resolvePath } from '../../../modules/paths.ts';
import type { Callback } from '../errors.ts';
import { loop } from '../event-loop.ts';
import surface from '../node-surface.json';
import { process } from './process-object.ts';
import { readStdin } from './stdin.ts';
import { replace, volume } from './volume.ts';

const NAMES = surface.modules.fs.split(' ');
const isStdin = (file: unknown): boolean => file === 0 || file === '/dev/stdin';
const outputOf = (file: unknown): NodeJS.WritableStream | undefined =>
  file === 1 || file === '/dev/stdout' ? process.stdout : file === 2 ? process.stderr : undefined;

function decodedAs(bytes: Buffer, options: unknown): string | Buffer {
  const encoding = typeof options === 'string' ? options : (options as { encoding?: string } | undefined)?.encoding;
  return encoding ? bytes.toString(encoding as BufferEncoding) : bytes;
}

const inputAs = (options: unknown): string | Buffer => decodedAs(readStdin(), options);

replace('readFileSync', (read) => (file, options) => (isStdin(file) ? inputAs(options) : read(file, options)));
replace('readFile', (read) => (...args) => {
  if (isStdin(args[0])) (args.at(-1) as Callback)(null, inputAs(args[1]));
  else read(...args);
});
replace('readSync', (read) => (...args) => {
  const [file, target, offset = 0, length = target.length - offset] = args as [unknown, Uint8Array, number?, number?];
  return isStdin(file) ? readStdin(length).copy(target, offset) : read(...args);
});
for (const name of ['writeSync', 'writeFileSync'])
  replace(name, (write) => (...args) => {
    const [file, data] = args as [unknown, string];
    const output = outputOf(file);
    output?.write(data);
    return output ? Buffer.byteLength(data) : write(...args);
  });

/** Packages are not on the volume, and some read files of their own. */
export function showPackages(disk: Disk): void {
  const packagedAt = (file: unknown): string | null => {
    const path = file instanceof URL ? decodeURIComponent(file.pathname) : file;
    const absolute = typeof path === 'string' && path.startsWith('/') ? resolvePath('/', path) : '';
    return isInPackages(absolute) && disk.kind(absolute) === 'file' ? absolute : null;
  };
  replace('existsSync', (exists) => (file) => packagedAt(file) !== null || exists(file));
  replace('readFileSync', (read) => (file, options) => {
    const path = packagedAt(file);
    return path === null ? read(file, options) : decodedAs(Buffer.from(disk.read(path)), options);
  });
}

// memfs calls back in a promise callback, where Node waits for the I/O phase.
for (const name of NAMES.filter((each) => NAMES.includes(`${each}Sync`)))
  replace(name, (start) => (...args) => {
    const callback = args.at(-1) as Callback | undefined;
    if (typeof callback !== 'function') return start(...args);
    return start(...args.slice(0, -1), (...results: unknown[]) => loop.io(() => callback(...results)));
  });

export const fs = volume.fs as unknown as typeof NodeFs;
for (const name of ['__vol', '_readdir']) Reflect.deleteProperty(fs, name);
