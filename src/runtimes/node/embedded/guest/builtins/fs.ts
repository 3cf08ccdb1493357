import { Buffer } from 'node:buffer';
import type * as NodeFs from 'node:fs';
import { memfs } from 'memfs';
import type { Callback } from '../errors.ts';
import { loop } from '../event-loop.ts';
import surface from '../node-surface.json';
import { process } from './process-object.ts';
import { readStdin } from './stdin.ts';

const owner = {
  platform: 'linux',
  env: {},
  cwd: () => process.cwd(),
  emitWarning: () => undefined,
  getuid: () => 1000,
  getgid: () => 1000,
};
const disk = memfs({}, { process: owner });

const NAMES = surface.modules.fs.split(' ');
const isStdin = (file: unknown): boolean => file === 0 || file === '/dev/stdin';
const outputOf = (file: unknown): NodeJS.WritableStream | undefined =>
  file === 1 || file === '/dev/stdout' ? process.stdout : file === 2 ? process.stderr : undefined;

/** The promise API and the streams call the volume's methods, so both are replaced. */
function replace(name: string, wrap: (original: Callback) => Callback): void {
  const original = Reflect.get(disk.fs, name) as Callback | undefined;
  if (!original) return;
  const method = Object.assign(wrap(original), original);
  for (const target of [disk.fs, disk.vol]) Reflect.set(target, name, method);
}

function inputAs(options: unknown): string | Buffer {
  const encoding = typeof options === 'string' ? options : (options as { encoding?: string } | undefined)?.encoding;
  return encoding ? readStdin().toString(encoding as BufferEncoding) : readStdin();
}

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

// memfs calls back in a promise callback, where Node waits for the I/O phase.
for (const name of NAMES.filter((each) => NAMES.includes(`${each}Sync`)))
  replace(name, (start) => (...args) => {
    const callback = args.at(-1) as Callback | undefined;
    if (typeof callback !== 'function') return start(...args);
    return start(...args.slice(0, -1), (...results: unknown[]) => loop.io(() => callback(...results)));
  });

export const fs = disk.fs as unknown as typeof NodeFs;
Reflect.deleteProperty(fs, '__vol');
