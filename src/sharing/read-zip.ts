import { BlobReader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-native.js';
import { pathProblem } from '../run/paths.ts';
import { MAX_ENTRIES, MAX_FILE_BYTES, TooLarge } from './limits.ts';

const ADDED_BY_SYSTEMS = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/;
/** People zip a whole checkout. Nothing reads these, so the names in them must not get it refused. */
const ADDED_BY_TOOLS = /(^|\/)(\.git|\.venv|node_modules)(\/|$)/;

export type ZipFiles = Map<string, () => Promise<Uint8Array>>;

async function readEntry(entry: FileEntry): Promise<Uint8Array> {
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

/** Lists a zip's files by path. Limits and paths are checked before anything is unpacked. */
export async function readZip(zip: Blob): Promise<ZipFiles> {
  if (zip.size > MAX_FILE_BYTES) throw new TooLarge('This file', MAX_FILE_BYTES);
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false, filenameValidation: 'tolerant' });
  const entries = reader.getEntriesGenerator();
  const unreadable = (error: unknown): never => {
    throw new Error('This is not a zip file, or it was cut short.', { cause: error });
  };
  const files: ZipFiles = new Map();
  for (let [count, bytes] = [0, 0]; ; count++) {
    const next = await entries.next().catch(unreadable);
    if (next.done) return files;
    const entry = next.value;
    if (count >= MAX_ENTRIES) throw new Error(`This zip has more than ${MAX_ENTRIES} entries.`);
    if ((bytes += entry.uncompressedSize) > MAX_FILE_BYTES) throw new TooLarge('Unpacked, this zip', MAX_FILE_BYTES);
    const path = entry.filename.replaceAll('\\', '/').replace(/^\.\//, '');
    if (entry.directory || ADDED_BY_SYSTEMS.test(path) || ADDED_BY_TOOLS.test(path)) continue;
    const problem = pathProblem(path);
    if (problem) throw new Error(`This zip holds ${JSON.stringify(path.slice(0, 80))}, and ${problem}.`);
    files.set(path, () => readEntry(entry));
  }
}
