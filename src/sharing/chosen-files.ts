// Files that a person picked or dropped: loose, in folders, or as a zip.
import { fromEvent, type FileWithPath } from 'file-selector';
import { MAX_FILES, tidyPath } from '../run/paths.ts';
import { TooLarge } from './limits.ts';
import { readZip, type ZipFiles } from './read-zip.ts';

export const ZIP_NAME = /\.(zip|whl)$/i;

export interface Chosen {
  /** Of the folder or the zip that held the files, or empty. */
  name: string;
  files: Map<string, Uint8Array>;
}

interface Limits {
  files: number;
  bytes: number;
}

const FOR_A_PROJECT: Limits = { files: MAX_FILES, bytes: 200e6 };

/** Only the wanted files are read, and count against the limits. A folder that wraps them all is taken off. */
export async function readListed(
  listed: ZipFiles,
  zipName: string,
  isWanted: (path: string) => boolean,
  limits = FOR_A_PROJECT,
): Promise<Chosen> {
  const [first = ''] = listed.keys();
  const firstFolder = first.slice(0, first.indexOf('/') + 1);
  const wrapper = [...listed.keys()].every((path) => path.startsWith(firstFolder)) ? firstFolder : '';
  const wanted = [...listed].filter(([path]) => isWanted(path.slice(wrapper.length)));
  if (wanted.length > limits.files) throw new Error(`That is more than the limit of ${limits.files} files.`);
  const files = new Map<string, Uint8Array>();
  let bytes = 0;
  for (const [path, read] of wanted) {
    const content = await read();
    if ((bytes += content.length) > limits.bytes) throw new TooLarge('That', limits.bytes);
    files.set(path.slice(wrapper.length), content);
  }
  return { name: wrapper.slice(0, -1) || zipName.replace(ZIP_NAME, ''), files };
}

/** Takes a drop, or the change of a file input. */
export async function readChosenFiles(
  event: Event,
  isWanted: (path: string) => boolean,
  limits?: Limits,
): Promise<Chosen> {
  const chosen = (await fromEvent(event)).filter((item): item is FileWithPath => item instanceof File);
  const [only] = chosen;
  if (only && chosen.length === 1 && ZIP_NAME.test(only.name))
    return readListed(await readZip(only), only.name, isWanted, limits);
  const visible = chosen.filter(({ name }) => !name.startsWith('._'));
  const listed: ZipFiles = new Map(
    visible.map((file) => [tidyPath(file.relativePath).replace(/^\//, ''), () => file.bytes()]),
  );
  return readListed(listed, '', isWanted, limits);
}
