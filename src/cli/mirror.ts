import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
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

export function placeFor(root: string, path: string): string {
  const target = resolve(root, path);
  // A link that the user has put there may lead anywhere.
  let existing = dirname(target);
  while (!existsSync(existing)) existing = dirname(existing);
  const isInside = !existing.startsWith(root + sep) || realpathSync(existing).startsWith(realpathSync(root) + sep);
  if (!target.startsWith(root + sep) || !isInside) throw new Error(`Refusing to write outside the folder: ${path}`);
  mkdirSync(dirname(target), { recursive: true });
  return target;
}

export function copyInto(root: string, source: string, path: string): void {
  writeWhole(placeFor(root, path), (draft) => {
    copyFileSync(resolve(source, path), draft);
    // A script stays executable, and a read-only file can still be changed.
    chmodSync(draft, statSync(draft).mode | OWNER_MAY_WRITE);
  });
}

/** The folders that this leaves empty go too. */
export function removeFrom(root: string, path: string): void {
  const target = placeFor(root, path);
  rmSync(target, { force: true });
  for (let folder = dirname(target); folder !== root && readdirSync(folder).length === 0; folder = dirname(folder))
    rmdirSync(folder);
}

function mirror(root: string, { files, appended }: Progress): void {
  mkdirSync(root, { recursive: true });
  for (const [path, content] of files)
    if (content === null) removeFrom(root, path);
    else writeWhole(placeFor(root, path), (draft) => writeFileSync(draft, content));
  for (const [path, text] of appended) appendWhole(placeFor(root, path), text);
}

/** The names in an output folder, which need not exist. */
export async function namesIn(folder: string): Promise<string[]> {
  const names = existsSync(folder) ? await readdir(folder).catch(cannot('use', folder)) : [];
  return names.filter((name) => !UNFINISHED.test(name));
}

export async function requireEmpty(folder: string, advice = ''): Promise<void> {
  if ((await namesIn(folder)).length > 0)
    throw new Error(`${folder} is not empty. Give an empty or new folder${advice}.`);
}

/** Starts the engine, and writes what it reports into a folder as it comes. A signal stops its work, and what it has is kept. */
export async function withMirror<T>(
  connect: Connect,
  folder: string,
  use: (call: Call) => Promise<T>,
  follow = (progress: Progress): void => mirror(resolve(folder), progress),
): Promise<T> {
  requireWritable(folder);
  const failure = new AbortController();
  let engine: Call | undefined;
  const onProgress = (progress: Progress): void => {
    printProgress(progress);
    try {
      // A log must not go on after a gap.
      if (!failure.signal.aborted) follow(progress);
    } catch (error) {
      failure.abort(error);
    }
    // If the engine is gone, the call that is waiting for it says so.
    if (progress.logged) engine?.('acknowledge').catch(() => undefined);
  };
  const result = await connect((call) => {
    engine = call;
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
