// A full disk or a killed process leaves each file as it was, or whole.
import {
  appendFileSync,
  chmodSync,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { wholeLinesOf } from '../util/json-lines.ts';
import { cannot } from './output.ts';

export const UNFINISHED = /(^|\/)\.tabwright-\d+\.part$/;

const draftBeside = (path: string): string => join(dirname(path), `.tabwright-${process.pid}.part`);

function finish(draft: string, path: string): void {
  const replaced = statSync(path, { throwIfNoEntry: false });
  if (replaced) chmodSync(draft, replaced.mode);
  renameSync(draft, path);
}

/** `write` fills a draft, which then takes the file's place and its mode. */
export function writeWhole(path: string, write: (draft: string) => void): void {
  const draft = draftBeside(path);
  try {
    write(draft);
    finish(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    cannot('write', path)(error as NodeJS.ErrnoException);
  }
}

/** Takes the file in pieces, until `next` gives null. */
export async function writeInPieces(given: string, next: () => Promise<Uint8Array | null>): Promise<void> {
  // A pipe or a device, such as /dev/stdout, cannot be replaced.
  const isStream = statSync(given, { throwIfNoEntry: false })?.isFile() === false;
  // A link stays, and leads to the new file.
  const path = !isStream && existsSync(given) ? realpathSync(given) : given;
  const draft = isStream ? path : draftBeside(path);
  try {
    if (!isStream) writeFileSync(draft, '');
    for (let piece; (piece = await next());) appendFileSync(draft, piece);
    if (!isStream) finish(draft, path);
  } catch (error) {
    if (!isStream) rmSync(draft, { force: true });
    cannot('write', given)(error as NodeJS.ErrnoException);
  }
}

export function appendWhole(path: string, text: string): void {
  const before = statSync(path, { throwIfNoEntry: false });
  try {
    appendFileSync(path, text);
  } catch (error) {
    if (before) truncateSync(path, before.size);
    else rmSync(path, { force: true });
    cannot('write', path)(error as NodeJS.ErrnoException);
  }
}

/** Readies a file of JSON lines to be added to, whose writer may have been killed in mid-line. */
export function mendLastLine(path: string): void {
  const text = readFileSync(path, 'utf8');
  const mended = wholeLinesOf(text);
  if (!mended.trim()) rmSync(path);
  else if (mended !== text) writeWhole(path, (draft) => writeFileSync(draft, mended));
}

/** Tried first, since finding out later would waste paid calls. It leaves nothing behind. */
export function requireWritable(folder: string, shown = folder): void {
  let existing = resolve(folder);
  while (!existsSync(existing)) existing = dirname(existing);
  const draft = draftBeside(join(existing, 'any'));
  try {
    writeFileSync(draft, 'x');
    rmSync(draft);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    cannot('write', shown)(error as NodeJS.ErrnoException);
  }
}
