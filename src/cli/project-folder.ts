import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { siftProject, type FolderItem, type Item, type Sifted } from '../sharing/sift-project.ts';
import type { EncodedFiles } from '../engine/commands/api.ts';
import { cannot } from './output.ts';

function folderAt(path: string, name: string): FolderItem {
  async function list(): Promise<Item[]> {
    const items: Item[] = [];
    for (const entry of await readdir(path, { withFileTypes: true }).catch(cannot('read', path))) {
      const inner = join(path, entry.name);
      if (entry.isDirectory()) items.push(folderAt(inner, entry.name));
      else if (!entry.isFile()) items.push({ kind: 'link', name: entry.name });
      else {
        const read = (): Promise<Uint8Array> => readFile(inner).catch(cannot('read', inner));
        items.push({
          kind: 'file',
          name: entry.name,
          size: (await stat(inner).catch(cannot('read', inner))).size,
          read,
        });
      }
    }
    return items;
  }
  return { kind: 'folder', name, list };
}

export const siftFolder = (path: string): Promise<Sifted> => siftProject(folderAt(path, path));

export async function encodeProject({ files }: Sifted): Promise<EncodedFiles> {
  const encoded: EncodedFiles = [];
  for (const [path, file] of files) encoded.push([path, Buffer.from(await file.read()).toString('base64')]);
  return encoded;
}
