// A project that a person picked or dropped, as a tree that is read only as far as it is wanted.
import { tidyPath } from '../run/paths.ts';
import { MAX_FILE_BYTES, TooLarge } from './limits.ts';
import { entriesOf, readEntry, ZIP_NAME } from './read-zip.ts';
import { MADE_ON_UNIX } from './write-zip.ts';
import { MADE_BY_SYSTEMS, type FolderItem, type Item } from './sift-project.ts';

/** A zip of a checkout may hold many more than the project's own. */
const MAX_LISTED = 300_000;

const folderOf = (name: string, items: Item[]): FolderItem => ({
  kind: 'folder',
  name,
  list: () => Promise.resolve(items),
});

const itemOf = (file: File): Item => ({ kind: 'file', name: file.name, size: file.size, read: () => file.bytes() });

/** Takes each item with the names of the folders around it. */
function treeOf(name: string, flat: [folders: string[], item: Item][]): FolderItem {
  const lists = new Map<string, Item[]>([['', []]]);
  for (const [folders, item] of flat) {
    let path = '';
    for (const folder of folders) {
      const outer = lists.get(path);
      path += `${folder}/`;
      if (lists.has(path)) continue;
      const items: Item[] = [];
      lists.set(path, items);
      outer?.push(folderOf(folder, items));
    }
    lists.get(path)?.push(item);
  }
  return folderOf(name, lists.get('') ?? []);
}

async function unwrapped(root: FolderItem): Promise<FolderItem> {
  const [only, ...others] = (await root.list()).filter(({ name }) => !MADE_BY_SYSTEMS.test(name));
  return only?.kind === 'folder' && others.length === 0 ? only : root;
}

export async function treeOfZip(zip: Blob, name: string): Promise<FolderItem> {
  if (zip.size > MAX_FILE_BYTES) throw new TooLarge('This zip', MAX_FILE_BYTES);
  const flat: [string[], Item][] = [];
  // From memory, since each read of a blob is a round trip to another process.
  for await (const entry of entriesOf(await zip.bytes())) {
    if (flat.length >= MAX_LISTED)
      throw new Error(`This zip has more than ${MAX_LISTED.toLocaleString('en')} entries.`);
    if (entry.directory) continue;
    // macOS writes an accent apart from its letter, and git and other systems do not.
    const folders = tidyPath(entry.filename.normalize()).split('/');
    const item = { name: folders.pop() ?? '', size: entry.uncompressedSize, read: () => readEntry(entry) };
    const isExecutable = entry.versionMadeBy >> 8 === MADE_ON_UNIX ? entry.executable : undefined;
    flat.push([folders, entry.symlink ? { name: item.name, kind: 'link' } : { ...item, isExecutable, kind: 'file' }]);
  }
  return unwrapped(treeOf(name.replace(ZIP_NAME, ''), flat));
}

async function itemOfEntry(entry: FileSystemEntry): Promise<Item> {
  if (entry.isFile) return itemOf(await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)));
  async function list(): Promise<Item[]> {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const items: Item[] = [];
    for (;;) {
      const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      if (some.length === 0) return items;
      items.push(...(await Promise.all(some.map(itemOfEntry))));
    }
  }
  return { kind: 'folder', name: entry.name, list };
}

/** `entries` are those of a drop, which alone can list a folder lazily. */
export async function treeOfChosen(files: File[], entries: FileSystemEntry[]): Promise<FolderItem> {
  const [only] = files;
  if (entries.some(({ isDirectory }) => isDirectory))
    return unwrapped(folderOf('', await Promise.all(entries.map(itemOfEntry))));
  if (only && files.length === 1 && !only.webkitRelativePath && ZIP_NAME.test(only.name))
    return treeOfZip(only, only.name);
  return unwrapped(
    treeOf(
      '',
      files.map((file) => [file.webkitRelativePath.split('/').slice(0, -1), itemOf(file)]),
    ),
  );
}
