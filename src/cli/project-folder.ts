// A project on disk, as git sees it.
import { existsSync } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { EncodedFiles } from '../engine/commands/api.ts';
import { entering, isIgnored, readRules, type Rules } from '../sharing/ignore-rules.ts';
import {
  IGNORED_BY_GIT,
  isLitter,
  LINK,
  siftProject,
  type FileItem,
  type FolderItem,
  type Item,
  type Sifted,
  type Surroundings,
} from '../sharing/sift-project.ts';
import { listed } from '../util/listed.ts';
import type { Call } from './connect.ts';
import { cannot, plainLine } from './output.ts';

const OWNER_MAY_RUN = 0o100;
/** Of what is sent to the engine at a time. Each crossing makes several copies of it. */
const BATCH_BYTES = 3e6;

async function fileAt(path: string, name: string): Promise<FileItem> {
  const { size, mode } = await stat(path).catch(cannot('read', path));
  const isExecutable = process.platform === 'win32' ? undefined : (mode & OWNER_MAY_RUN) !== 0;
  return { kind: 'file', name, size, isExecutable, read: () => readFile(path).catch(cannot('read', path)) };
}

export function folderAt(path: string, name: string): FolderItem {
  async function list(): Promise<Item[]> {
    const items: Item[] = [];
    for (const entry of await readdir(path, { withFileTypes: true }).catch(cannot('read', path))) {
      const inner = join(path, entry.name);
      if (entry.isDirectory()) items.push(folderAt(inner, entry.name));
      else items.push(entry.isFile() ? await fileAt(inner, entry.name) : { kind: 'link', name: entry.name });
    }
    return items;
  }
  let listing: Promise<Item[]> | undefined;
  return { kind: 'folder', name, list: () => (listing ??= list()) };
}

/** In a worktree or a submodule, .git is a file that says where the data is. */
async function gitDataOf(root: string): Promise<string> {
  const data = join(root, '.git');
  if ((await stat(data)).isDirectory()) return data;
  const own = resolve(root, (await readFile(data, 'utf8')).replace(/^gitdir:/, '').trim());
  const common = join(own, 'commondir');
  return existsSync(common) ? resolve(own, (await readFile(common, 'utf8')).trim()) : own;
}

/** A folder that its repository ignores, such as a build's output, is no part of it, and so has no surroundings. */
export async function surroundingsOf(folder: string): Promise<Surroundings | undefined> {
  let root = folder;
  while (!existsSync(join(root, '.git'))) {
    if (dirname(root) === root) return undefined;
    root = dirname(root);
  }
  let [path, rules]: [string, Rules[]] = ['', []];
  const add = async (file: string): Promise<void> => {
    if (existsSync(file)) rules.push(await readRules(await fileAt(file, ''), file, path));
  };
  await add(join(await gitDataOf(root), 'info', 'exclude'));
  for (const name of relative(root, folder).split(sep).filter(Boolean)) {
    await add(join(root, path, '.gitignore'));
    path += `${name}/`;
    if (isIgnored(path, rules)) return undefined;
    rules = entering(path, rules);
  }
  return { path, rules };
}

export async function siftFolder(path: string): Promise<Sifted> {
  return siftProject(folderAt(path, path), await surroundingsOf(await realpath(path).catch(cannot('read', path))));
}

/** For a command that lists nothing else of what it leaves out, though a missing file can change its result. */
export function warnOfLeftOut(folder: string, { leftOut }: Sifted): void {
  const warn = (text: string): void => console.error(plainLine(text));
  const ignored: string[] = [];
  for (const { path, reason } of leftOut) {
    if (reason === LINK) warn(`warning: ${JSON.stringify(join(folder, path))} is a link, and is left out.`);
    else if (reason === IGNORED_BY_GIT) ignored.push(path);
    else if (!isLitter(reason)) warn(`warning: ${JSON.stringify(join(folder, path))} is left out: ${reason}.`);
  }
  if (ignored.length > 0) warn(`${folder}: left out what git ignores: ${listed(ignored, 10)}.`);
}

/** The engine keeps the files for the next call that needs a project. */
export async function sendFiles(
  call: Call,
  { files }: { files: ReadonlyMap<string, Pick<FileItem, 'read'>> },
): Promise<void> {
  let [batch, size]: [EncodedFiles, number] = [[], 0];
  for (const [path, file] of files) {
    const { buffer, byteOffset, length } = await file.read();
    for (let from = 0; from === 0 || from < length; from += BATCH_BYTES) {
      const piece = Buffer.from(buffer, byteOffset + from, Math.min(BATCH_BYTES, length - from));
      batch.push([path, piece.toString('base64')]);
      if ((size += piece.length) < BATCH_BYTES) continue;
      await call('receive', batch);
      [batch, size] = [[], 0];
    }
  }
  await call('receive', batch);
}
