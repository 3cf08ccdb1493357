import {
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
import { cannot, printProgress } from './output.ts';
import { appendWhole, requireWritable, UNFINISHED, writeWhole } from './write-file.ts';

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
    writeWhole(placeFor(path), (draft) => {
      copyFileSync(resolve(source, path), draft);
      // A script stays executable, and a read-only file can still be changed.
      chmodSync(draft, statSync(draft).mode | OWNER_MAY_WRITE);
    });
  }
  for (const [path, content] of files) {
    const target = placeFor(path);
    if (content !== null) {
      writeWhole(target, (draft) => writeFileSync(draft, content));
      continue;
    }
    rmSync(target, { force: true });
    for (let folder = dirname(target); folder !== root && readdirSync(folder).length === 0; folder = dirname(folder))
      rmdirSync(folder);
  }
  for (const [path, text] of appended) appendWhole(placeFor(path), text);
}

/** The names in an output folder, which need not exist. */
export async function namesIn(folder: string): Promise<string[]> {
  const names = existsSync(folder) ? await readdir(folder).catch(cannot('use', folder)) : [];
  return names.filter((name) => !UNFINISHED.test(name));
}

export async function requireEmpty(folder: string): Promise<void> {
  if ((await namesIn(folder)).length > 0) throw new Error(`${folder} is not empty. Give an empty or new folder.`);
}

/** Starts the engine, and writes what it reports into a folder as it comes. A signal stops its work, and what it has is kept. */
export async function withMirror<T>(
  connect: Connect,
  folder: string,
  use: (call: Call) => Promise<T>,
  source = '',
): Promise<T> {
  requireWritable(folder);
  const failure = new AbortController();
  const onProgress = (progress: Progress): void => {
    printProgress(progress);
    // A log must not go on after a gap.
    if (failure.signal.aborted) return;
    try {
      mirror(resolve(folder), source, progress);
    } catch (error) {
      failure.abort(error);
    }
  };
  const result = await connect((call) => {
    const stop = (): void => void call('stop');
    // A second Ctrl-C ends the command at once. A terminal that closes sends its signal twice.
    process.once('SIGINT', stop).on('SIGTERM', stop).on('SIGHUP', stop);
    // Nothing more is spent on work that cannot be saved.
    failure.signal.addEventListener('abort', stop);
    return use(call).finally(() => process.off('SIGINT', stop).off('SIGTERM', stop).off('SIGHUP', stop));
  }, onProgress);
  failure.signal.throwIfAborted();
  return result;
}
