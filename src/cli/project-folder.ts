import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { siftProject, type FolderItem, type Item, type Sifted } from '../sharing/sift-project.ts';
import type { EncodedFiles } from '../ui/automation/api.ts';
import type { Call } from './headless.ts';
import { cannot } from './output.ts';

/** The browser refuses a message of 100 MB. */
const BATCH_LENGTH = 20e6;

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

export async function sendProject({ files }: Sifted, call: Call): Promise<void> {
  let [batch, length]: [EncodedFiles, number] = [[], 0];
  for (const [path, file] of files) {
    const content = Buffer.from(await file.read()).toString('base64');
    batch.push([path, content]);
    if ((length += content.length) < BATCH_LENGTH) continue;
    await call('addFiles', batch);
    [batch, length] = [[], 0];
  }
  await call('addFiles', batch);
}
