// A backup: an index, and a zip for each run and experiment. See docs/sharing.md for its layout.
import { z } from 'zod';
import { proof } from '../run/acceptance/shapes.ts';
import { checkReport } from '../run/check.ts';
import { finding } from '../run/findings.ts';
import { fieldsOf, parseJson } from '../util/json.ts';
import { textOf } from '../util/text-of.ts';
import { MAX_BACKUP_BYTES, MAX_ENTRIES, MAX_FILE_BYTES, TooLarge } from './limits.ts';
import { entriesOf, readZip } from './read-zip.ts';
import { runFoldersIn } from './run-file.ts';

export const BACKUP_FORMAT = 1;
export const INDEX_FILE = 'backup.json';

const time = z.int().min(0).max(1e15);
const dates = { createdAt: time, updatedAt: time };

const backupIndex = z.object({
  tabwrightBackup: z.int().positive(),
  runs: z.array(
    z.object({
      file: z.string(),
      id: z.string().regex(/^[\da-f]{1,40}$/),
      ...dates,
      received: z
        .object({
          verified: z.object({ report: checkReport, findings: z.array(finding), proof: proof.optional() }).nullable(),
        })
        .nullable(),
    }),
  ),
  experiments: z.array(
    z.object({
      file: z.string(),
      id: z.string().regex(/^x[\da-z]{1,80}$/),
      title: z.string(),
      createdAt: time,
      isReceived: z.boolean(),
      /** By job. */
      runs: z.record(z.string(), z.object({ title: z.string(), ...dates })),
    }),
  ),
  libraries: z.array(z.object({ file: z.string() })),
  /** A sentence for each thing that it lacks. */
  lacks: z.array(z.string()).default([]),
  /** What the page keeps in localStorage. */
  settings: z.record(z.string(), z.string()),
});
export type BackupIndex = z.infer<typeof backupIndex>;

export interface Backup {
  index: BackupIndex;
  read(file: string): Promise<Uint8Array<ArrayBuffer>>;
}

/** Told from its names alone. A project may hold a run among its other files. */
export async function holdsRuns(zip: Blob): Promise<boolean> {
  const names = new Set<string>();
  for await (const { filename } of entriesOf(zip)) {
    if (names.size > MAX_ENTRIES) return false;
    if (!filename.endsWith('/') && !filename.startsWith('__MACOSX/')) names.add(filename);
  }
  const areAll = (part: RegExp): boolean => [...names].every((name) => part.test(name));
  const has = (file: string): boolean => [...names].some((name) => name.endsWith(file));
  return (
    (has('run.json') && areAll(/(^|\/)(run\.json|events\.jsonl|contents\/[\da-f]{64}|\.DS_Store)$/)) ||
    (has(INDEX_FILE) && areAll(/(^|\/)(backup\.json|(runs|experiments)\/[^/]+\.zip|libraries\/\d+\.json|\.DS_Store)$/))
  );
}

/** A zip that is no backup gives the number of runs in it. */
export async function openBackup(zip: Blob): Promise<Backup | number> {
  const files = await readZip(zip, MAX_BACKUP_BYTES);
  const path = [...files.keys()].find((each) => /^([^/]+\/)?backup\.json$/.test(each));
  const read = async (file: string): Promise<Uint8Array<ArrayBuffer>> => {
    const bytes = await files.get(`${path?.slice(0, -INDEX_FILE.length) ?? ''}${file}`)?.();
    if (!bytes) throw new Error(`The backup has no ${file}.`);
    return bytes as Uint8Array<ArrayBuffer>;
  };
  const text = path === undefined ? '' : textOf(await read(INDEX_FILE));
  // A project may have a file of that name.
  if (!text.includes('"tabwrightBackup"')) {
    if (zip.size > MAX_FILE_BYTES) throw new TooLarge('This file', MAX_FILE_BYTES);
    return runFoldersIn(files).length;
  }
  const value = parseJson(text, INDEX_FILE);
  if (fieldsOf(backupIndex.pick({ tabwrightBackup: true }), value, INDEX_FILE).tabwrightBackup > BACKUP_FORMAT)
    throw new Error('This backup was made by a newer Tabwright. Update this one to restore it.');
  return { index: fieldsOf(backupIndex, value, INDEX_FILE), read };
}
