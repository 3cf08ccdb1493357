// A folder on the user's disk, through the File System Access API.
import { fromStored, toStored } from '../run/binary.ts';
import type { FolderItem, Item } from './sift-project.ts';

/** Only Chromium has these. */
interface Permissions {
  queryPermission?: (options: { mode: string }) => Promise<PermissionState>;
  requestPermission?: (options: { mode: string }) => Promise<PermissionState>;
}

const isGone = (error: unknown): boolean => error instanceof DOMException && error.name === 'NotFoundError';
const orNullIfGone = (error: unknown): Promise<null> =>
  isGone(error) ? Promise.resolve(null) : Promise.reject(error as Error);

/** Asking needs a click of the user's. */
export async function mayWrite(
  folder: FileSystemDirectoryHandle & Permissions,
  { asks = false } = {},
): Promise<boolean> {
  const options = { mode: 'readwrite' };
  return (await (asks ? folder.requestPermission?.(options) : folder.queryPermission?.(options))) === 'granted';
}

async function itemOf(handle: FileSystemHandle): Promise<Item | null> {
  if (handle.kind === 'directory') return treeOfHandle(handle as FileSystemDirectoryHandle);
  const file = await (handle as FileSystemFileHandle).getFile().catch(orNullIfGone);
  return (
    file && { kind: 'file', name: handle.name, size: file.size, modified: file.lastModified, read: () => file.bytes() }
  );
}

/** Each folder is listed once. */
export function treeOfHandle(folder: FileSystemDirectoryHandle): FolderItem {
  let items: Promise<Item[]> | undefined;
  async function list(): Promise<Item[]> {
    const found: Promise<Item | null>[] = [];
    for await (const handle of folder.values()) found.push(itemOf(handle));
    return (await Promise.all(found)).filter((item) => item !== null);
  }
  return { kind: 'folder', name: folder.name, list: () => (items ??= list()) };
}

/** The folders from the root down to the file's own. */
async function foldersTo(
  root: FileSystemDirectoryHandle,
  path: string,
  create: boolean,
): Promise<FileSystemDirectoryHandle[]> {
  const folders = [root];
  for (const name of path.split('/').slice(0, -1))
    folders.push(await (folders.at(-1) ?? root).getDirectoryHandle(name, { create }));
  return folders;
}

async function fileAt(root: FileSystemDirectoryHandle, path: string, create: boolean): Promise<FileSystemFileHandle> {
  const folder = (await foldersTo(root, path, create)).at(-1) ?? root;
  return folder.getFileHandle(path.slice(path.lastIndexOf('/') + 1), { create });
}

/** As the store would hold it, or null if there is none. */
export function readAt(root: FileSystemDirectoryHandle, path: string): Promise<string | null> {
  return fileAt(root, path, false)
    .then(async (handle) => toStored(await (await handle.getFile()).bytes()))
    .catch(orNullIfGone);
}

/** The browser swaps the new content in whole. */
export async function writeAt(root: FileSystemDirectoryHandle, path: string, stored: string): Promise<void> {
  const stream = await (await fileAt(root, path, true)).createWritable();
  await stream.write(fromStored(stored) as string | Uint8Array<ArrayBuffer>);
  await stream.close();
}

/** The folders that this leaves empty go too. */
export async function removeAt(root: FileSystemDirectoryHandle, path: string): Promise<void> {
  const names = path.split('/');
  for (const [depth, folder] of [...(await foldersTo(root, path, false)).entries()].reverse()) {
    await folder.removeEntry(names[depth] ?? '');
    if (!(await folder.keys().next()).done) return;
  }
}
