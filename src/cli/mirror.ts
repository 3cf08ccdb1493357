import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import type { Progress } from '../engine/commands/api.ts';
import type { Call, Connect } from './connect.ts';
import { cannot, plainLine } from './output.ts';

const OWNER_MAY_WRITE = 0o200;

function mirror(root: string, source: string, { copied, files, appended }: Progress): void {
  const placeFor = (path: string): string => {
    const target = resolve(root, path);
    if (!target.startsWith(root + sep)) throw new Error(`Refusing to write outside the folder: ${path}`);
    mkdirSync(dirname(target), { recursive: true });
    return target;
  };
  mkdirSync(root, { recursive: true });
  for (const path of copied) {
    const target = placeFor(path);
    copyFileSync(resolve(source, path), target);
    // A script stays executable, and a read-only file can still be changed.
    chmodSync(target, statSync(target).mode | OWNER_MAY_WRITE);
  }
  for (const [path, content] of files) {
    const target = placeFor(path);
    if (content !== null) {
      writeFileSync(target, content);
      continue;
    }
    rmSync(target, { force: true });
    for (let folder = dirname(target); folder !== root && readdirSync(folder).length === 0; folder = dirname(folder))
      rmdirSync(folder);
  }
  for (const [path, text] of appended) appendFileSync(placeFor(path), text);
}

/** The names in an output folder, which need not exist. */
export async function namesIn(folder: string): Promise<string[]> {
  return existsSync(folder) ? readdir(folder).catch(cannot('use', folder)) : [];
}

export async function requireEmpty(folder: string): Promise<void> {
  if ((await namesIn(folder)).length > 0) throw new Error(`${folder} is not empty. Give an empty or new folder.`);
}

/** Starts the engine, and writes what it reports into a folder as it comes. An interrupt stops its work. */
export async function withMirror<T>(
  connect: Connect,
  folder: string,
  use: (call: Call) => Promise<T>,
  source = '',
): Promise<T> {
  const failure = new AbortController();
  const onProgress = (progress: Progress): void => {
    for (const line of progress.lines) console.error(plainLine(line));
    try {
      mirror(resolve(folder), source, progress);
    } catch (error) {
      failure.abort(error);
    }
  };
  const result = await connect((call) => {
    const stop = (): void => void call('stop');
    process.once('SIGINT', stop);
    // Nothing more is spent on work that cannot be saved.
    failure.signal.addEventListener('abort', stop);
    return use(call).finally(() => process.off('SIGINT', stop));
  }, onProgress);
  failure.signal.throwIfAborted();
  return result;
}
