// The run file: see docs/sharing.md for its layout.
import { z } from 'zod';
import type { RunBundle } from '../run/bundle.ts';
import { RUN_FORMAT } from '../run/events.ts';
import { requireKnownFormat } from '../run/format.ts';
import { parseJson } from '../util/json.ts';
import { textOf } from '../util/text-of.ts';
import { MAX_ENTRIES, MAX_FILE_BYTES } from './limits.ts';
import { readZip, type ZipFiles } from './read-zip.ts';
import { asLines, verifiedContent } from './stored-parts.ts';
import { validateRun } from './validate.ts';
import { joined, ZipWriter } from './write-zip.ts';

const MANIFEST = 'run.json';
const LOG = 'events.jsonl';
const CONTENT = /^(.*\/)?contents\/([\da-f]{64})$/;

const manifest = z.object({ tabwright: z.int().positive(), title: z.string().catch('') });

/** Gives the zip in pieces. A file that could not be read back would be worse than none, so it is refused. */
export function* pack(entries: readonly [path: string, text: string][]): Generator<Uint8Array<ArrayBuffer>> {
  const refuse = (): never => {
    throw new Error(
      `That is more than one file can hold (${MAX_FILE_BYTES / 1e6} MB, or ${MAX_ENTRIES} file versions). Export the project alone.`,
    );
  };
  if (entries.length > MAX_ENTRIES) refuse();
  const writer = new ZipWriter();
  for (const entry of entries) {
    yield* writer.add(entry);
    if (writer.unpackedBytes > MAX_FILE_BYTES) refuse();
  }
  yield* writer.end();
}

export function packRun({ title, events, contents }: RunBundle): Generator<Uint8Array<ArrayBuffer>> {
  return pack([
    [MANIFEST, `${JSON.stringify({ tabwright: RUN_FORMAT, title })}\n`],
    [LOG, asLines(events)],
    ...[...contents].map(([hash, text]): [string, string] => [`contents/${hash}`, text]),
  ]);
}

export const writeRunFile = (run: RunBundle): Uint8Array<ArrayBuffer> => joined(packRun(run));

/** One for each run in a zip. */
export const runFoldersIn = (files: ZipFiles): string[] =>
  [...files.keys()].flatMap((path) => (`/${path}`.endsWith(`/${MANIFEST}`) ? path.slice(0, -MANIFEST.length) : []));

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

/** Every run in a zip, in whatever folders they lie. */
export async function readRunFile(zip: Blob | Uint8Array): Promise<RunBundle[]> {
  const files = await readZip(zip);
  const stored = new Map(runFoldersIn(files).map((folder): [string, [string, string][]] => [folder, []]));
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
