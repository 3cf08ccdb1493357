// The run file: see docs/sharing.md for its layout. A backup is the same, with one folder for each run.
import { strToU8, zipSync } from 'fflate';
import { z } from 'zod';
import type { RunBundle } from '../run/bundle.ts';
import { RUN_FORMAT } from '../run/events.ts';
import { requireKnownFormat } from '../run/format.ts';
import { parseJson } from '../util/json.ts';
import { textOf } from '../util/text-of.ts';
import { MAX_ENTRIES, MAX_FILE_BYTES } from './limits.ts';
import { fileNameFor } from './project-zip.ts';
import type { ZipFiles } from './read-zip.ts';
import { asLines, verifiedContent } from './stored-parts.ts';
import { validateRun } from './validate.ts';

const MANIFEST = 'run.json';
const LOG = 'events.jsonl';
const CONTENT = /^(.*\/)?contents\/([\da-f]{64})$/;

const manifest = z.object({ tabwright: z.int().positive(), title: z.string().catch('') });

function entriesOf({ title, events, contents }: RunBundle, folder: string): [string, Uint8Array][] {
  return [
    [folder + MANIFEST, strToU8(`${JSON.stringify({ tabwright: RUN_FORMAT, title })}\n`)],
    [folder + LOG, strToU8(asLines(events))],
    ...[...contents].map(([hash, text]): [string, Uint8Array] => [`${folder}contents/${hash}`, strToU8(text)]),
  ];
}

export function pack(entries: [string, Uint8Array][]): Uint8Array<ArrayBuffer> {
  // A file that could not be read back would be worse than none.
  if (entries.length > MAX_ENTRIES || entries.reduce((sum, [, bytes]) => sum + bytes.length, 0) > MAX_FILE_BYTES)
    throw new Error(
      `That is more than one file can hold (${MAX_FILE_BYTES / 1e6} MB, or ${MAX_ENTRIES} file versions). Save runs one by one, or export the project alone.`,
    );
  return zipSync(Object.fromEntries(entries));
}

export function writeRunFile(run: RunBundle): Uint8Array<ArrayBuffer> {
  return pack(entriesOf(run, ''));
}

export function writeBackup(runs: RunBundle[]): Uint8Array<ArrayBuffer> {
  return pack(runs.flatMap((run, index) => entriesOf(run, `${index + 1}-${fileNameFor(run.title)}/`)));
}

async function readRun(files: ZipFiles, folder: string, stored: [hash: string, path: string][]): Promise<RunBundle> {
  const read = (path: string): Promise<Uint8Array> =>
    files.get(path)?.() ?? Promise.reject(new Error(`This run file has no ${path}.`));
  const head = manifest.safeParse(parseJson(textOf(await read(folder + MANIFEST)), folder + MANIFEST)).data;
  if (!head) throw new Error(`${folder}${MANIFEST} does not describe a Tabwright run.`);
  requireKnownFormat(head.tabwright);

  const contents = new Map<string, string>();
  for (const [hash, path] of stored) contents.set(hash, verifiedContent(await read(path), hash, path));
  return validateRun({ title: head.title, log: textOf(await read(folder + LOG)), contents });
}

/** Every run in a run file or a backup, in whatever folders they lie. */
export async function readRunFile(zip: Blob): Promise<RunBundle[]> {
  const files = await (await import('./read-zip.ts')).readZip(zip);
  const stored = new Map<string, [string, string][]>();
  for (const path of files.keys())
    if (`/${path}`.endsWith(`/${MANIFEST}`)) stored.set(path.slice(0, -MANIFEST.length), []);
  if (stored.size === 0)
    throw new Error(`This zip has no ${MANIFEST}, so it is not a run file. It may be an exported project.`);
  for (const path of files.keys()) {
    const [, folder = '', hash] = CONTENT.exec(path) ?? [];
    if (hash) stored.get(folder)?.push([hash, path]);
  }
  const runs: RunBundle[] = [];
  for (const [folder, contents] of stored) runs.push(await readRun(files, folder, contents));
  return runs;
}
