// Files that a person picked or dropped: loose, in folders, or as a zip.
import { fromEvent, type FileWithPath } from 'file-selector';
import { MAX_FILES, MAX_PROJECT_BYTES, tidyPath } from '../run/paths.ts';
import { MAX_FILE_BYTES, TooLarge } from './limits.ts';
import { readZip, ZIP_NAME, type ZipFiles } from './read-zip.ts';

export interface Listing {
  /** Of the folder or the zip that holds the files, or empty. */
  name: string;
  /** Without a folder that wraps them all. */
  files: ZipFiles;
  zip: Blob | null;
}

function unwrapped(files: ZipFiles, name: string, zip: Blob | null): Listing {
  const [first = ''] = files.keys();
  const folder = first.slice(0, first.indexOf('/') + 1);
  if (!folder || ![...files.keys()].every((path) => path.startsWith(folder))) return { name, files, zip };
  return {
    name: folder.slice(0, -1),
    files: new Map([...files].map(([path, read]) => [path.slice(folder.length), read])),
    zip,
  };
}

export async function listZip(zip: Blob, name = ''): Promise<Listing> {
  return unwrapped(await readZip(zip), name.replace(ZIP_NAME, ''), zip);
}

/** A browser loses a chosen file that is later moved or changed. One that is too large is left for `readZip` to refuse. */
async function inMemory(file: File): Promise<Blob> {
  return file.size > MAX_FILE_BYTES ? file : new Blob([await file.arrayBuffer()]);
}

/** Takes a drop, or the change of a file input. */
export async function listChosen(event: Event): Promise<Listing> {
  const chosen = (await fromEvent(event)).filter((item): item is FileWithPath => item instanceof File);
  const [only] = chosen;
  if (only && chosen.length === 1 && ZIP_NAME.test(only.name)) return listZip(await inMemory(only), only.name);
  const visible = chosen.filter(({ name }) => !name.startsWith('._'));
  const pathOf = (file: FileWithPath): string => tidyPath(file.relativePath).replace(/^\//, '');
  return unwrapped(new Map(visible.map((file) => [pathOf(file), () => file.bytes()])), '', null);
}

/** Only the wanted files are read, and count against the limits. */
export async function readListed(
  listed: ZipFiles,
  isWanted: (path: string) => boolean,
  limits = { files: MAX_FILES, bytes: MAX_PROJECT_BYTES },
): Promise<Map<string, Uint8Array>> {
  const wanted = [...listed].filter(([path]) => isWanted(path));
  if (wanted.length > limits.files) throw new Error(`That is more than the limit of ${limits.files} files.`);
  const files = new Map<string, Uint8Array>();
  let bytes = 0;
  for (const [path, read] of wanted) {
    const content = await read();
    if ((bytes += content.length) > limits.bytes) throw new TooLarge('That', limits.bytes);
    files.set(path, content);
  }
  return files;
}

export async function readChosenFiles(
  event: Event,
  isWanted: (path: string) => boolean,
): Promise<{ name: string; files: Map<string, Uint8Array> }> {
  const { name, files } = await listChosen(event);
  return { name, files: await readListed(files, isWanted) };
}
