import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { cannot } from './output.ts';

const FOR_TASKS = { files: 20_000, bytes: 200e6 };
export const FOR_AN_EXPERIMENT = { files: 200_000, bytes: 300e6 };
/** Made by tools, and no part of the project. */
const SKIPPED = /^(\.git|\.hg|\.tox|\.venv|\.\w+_cache|__pycache__|__MACOSX|node_modules)$/;

/** Paths below a folder. Links are not followed, since they may lead anywhere. */
export async function listFolder(root: string, limits = FOR_TASKS): Promise<string[]> {
  const paths: string[] = [];
  const folders = [''];
  let bytes = 0;
  for (const folder of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(
      cannot('read', join(root, folder)),
    )) {
      const path = folder + entry.name;
      if (entry.isDirectory() && !SKIPPED.test(entry.name) && !existsSync(join(root, path, 'pyvenv.cfg')))
        folders.push(`${path}/`);
      if (entry.isSymbolicLink())
        console.error(`warning: ${JSON.stringify(join(root, path))} is a link, and is left out.`);
      if (!entry.isFile() || entry.name.startsWith('._')) continue;
      paths.push(path);
      bytes += (await stat(join(root, path))).size;
      if (paths.length > limits.files || bytes > limits.bytes)
        throw new Error(`${root} is over the limit of ${limits.files} files or ${limits.bytes / 1e6} MB.`);
    }
  }
  return paths.sort();
}

export async function readAsBase64(root: string, paths: readonly string[]): Promise<[string, string][]> {
  const files: [string, string][] = [];
  for (const path of paths)
    files.push([path, await readFile(join(root, path), 'base64').catch(cannot('read', join(root, path)))]);
  return files;
}
