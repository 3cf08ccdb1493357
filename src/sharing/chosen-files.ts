// Files that a person picked or dropped: loose, in folders, or as a zip.
import { fromEvent, type FileWithPath } from 'file-selector';
import { MAX_FILES, tidyPath } from '../run/paths.ts';
import { TooLarge } from './limits.ts';
import { readZip, type ZipFiles } from './read-zip.ts';

const MAX_BYTES = 200e6;

function withoutWrappingFolder(files: ZipFiles): ZipFiles {
  const [first = ''] = files.keys();
  const folder = first.slice(0, first.indexOf('/') + 1);
  if (![...files.keys()].every((path) => path.startsWith(folder))) return files;
  return new Map([...files].map(([path, read]) => [path.slice(folder.length), read]));
}

async function list(chosen: FileWithPath[]): Promise<ZipFiles> {
  const [only] = chosen;
  if (only && chosen.length === 1 && /\.zip$/i.test(only.name)) return readZip(only);
  const visible = chosen.filter(({ name }) => !name.startsWith('._'));
  return new Map(visible.map((file) => [tidyPath(file.relativePath).replace(/^\//, ''), () => file.bytes()]));
}

/** Takes a drop, or the change of a file input. Only the wanted files are read, and count against the limits. */
export async function readChosenFiles(
  event: Event,
  isWanted: (path: string) => boolean,
): Promise<Map<string, Uint8Array>> {
  const chosen = (await fromEvent(event)).filter((item): item is FileWithPath => item instanceof File);
  const wanted = [...withoutWrappingFolder(await list(chosen))].filter(([path]) => isWanted(path));
  if (wanted.length > MAX_FILES) throw new Error(`That is more than the limit of ${MAX_FILES} files.`);
  const files = new Map<string, Uint8Array>();
  let bytes = 0;
  for (const [path, read] of wanted) {
    const content = await read();
    if ((bytes += content.length) > MAX_BYTES) throw new TooLarge('That', MAX_BYTES);
    files.set(path, content);
  }
  return files;
}
