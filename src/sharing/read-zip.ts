import {
  BlobReader,
  Uint8ArrayReader,
  ZipReader,
  type Entry,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import { pathProblem } from '../run/paths.ts';
import { MAX_ENTRIES, MAX_FILE_BYTES, TooLarge } from './limits.ts';
import { MADE_BY_SYSTEMS } from './sift-project.ts';

export const ZIP_NAME = /\.(zip|whl)$/i;
/** People zip a whole checkout. Nothing reads these, so the names in them must not get it refused. */
const ADDED_BY_TOOLS = /(^|\/)(\.git|\.venv|node_modules)(\/|$)/;

const CUT_SHORT = 'This is not a zip file, or it was cut short.';
/** Some tools put a mark of four bytes before the first entry. */
const MAX_START = 4;

export type ZipFiles = Map<string, () => Promise<Uint8Array>>;

export async function readEntry(entry: FileEntry): Promise<Uint8Array> {
  // The sizes were checked as claimed, so an entry is never let past its claim.
  const bytes = new Uint8Array(entry.uncompressedSize);
  let filled = 0;
  const sink = new WritableStream<Uint8Array>({
    write(chunk) {
      bytes.set(chunk, filled);
      filled += chunk.length;
    },
  });
  await entry.getData(sink, { checkCrc32: true }).catch((error: unknown) => {
    throw new Error(`${entry.filename} in this zip is damaged, or is not the size that it claims.`, { cause: error });
  });
  return bytes;
}

export async function* entriesOf(zip: Blob | Uint8Array): AsyncGenerator<Entry> {
  const source = zip instanceof Blob ? new BlobReader(zip) : new Uint8ArrayReader(zip);
  const reader = new ZipReader(source, { useWebWorkers: false, filenameValidation: 'tolerant' });
  let start = Infinity;
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      start = Math.min(start, entry.offset);
      yield entry;
    }
  } catch (error) {
    throw new Error(CUT_SHORT, { cause: error });
  }
  // What was found is then a zip inside one that has lost its end.
  if (start > MAX_START && start !== Infinity) throw new Error(CUT_SHORT);
}

/** Lists a zip's files by path. Limits and paths are checked before anything is unpacked. */
export async function readZip(zip: Blob | Uint8Array, maxBytes = MAX_FILE_BYTES): Promise<ZipFiles> {
  if ((zip instanceof Blob ? zip.size : zip.length) > maxBytes) throw new TooLarge('This file', maxBytes);
  const files: ZipFiles = new Map();
  let [count, bytes] = [0, 0];
  for await (const entry of entriesOf(zip)) {
    if (++count > MAX_ENTRIES) throw new Error(`This zip has more than ${MAX_ENTRIES} entries.`);
    if ((bytes += entry.uncompressedSize) > maxBytes) throw new TooLarge('Unpacked, this zip', maxBytes);
    const path = entry.filename.replaceAll('\\', '/').replace(/^\.\//, '');
    if (entry.directory || path.split('/').some((name) => MADE_BY_SYSTEMS.test(name)) || ADDED_BY_TOOLS.test(path))
      continue;
    const problem = pathProblem(path);
    if (problem) throw new Error(`This zip holds ${JSON.stringify(path.slice(0, 80))}, and ${problem}.`);
    files.set(path, () => readEntry(entry));
  }
  return files;
}
