// Which files of a folder make up the project. The page and the command share this, so it touches no browser or disk.
import type { LeftOut } from '../run/left-out.ts';
import { MAX_FILES, MAX_PROJECT_BYTES, pathProblem } from '../run/paths.ts';
import { entering, isIgnored, readRules, type Rules } from './ignore-rules.ts';

export interface FileItem {
  kind: 'file';
  name: string;
  size: number;
  /** When it was last written, where that is known. */
  modified?: number;
  /** Absent if its mode is unknown. */
  isExecutable?: boolean;
  read(): Promise<Uint8Array>;
}

export interface FolderItem {
  kind: 'folder';
  name: string;
  list(): Promise<Item[]>;
}

export type Item = FileItem | FolderItem | { kind: 'link'; name: string };

export interface Sifted {
  files: Map<string, FileItem>;
  /** A folder's path ends with a slash. */
  leftOut: LeftOut[];
  repositoryPath?: string;
}

export const IGNORED_BY_GIT = 'in .gitignore';
const LITTER = {
  git: 'git’s own data',
  system: 'made by the operating system',
  tool: 'made by a tool',
  environment: 'a virtual environment',
};
/** Nobody misses a file that is left out for such a reason. */
export const isLitter = (reason: string): boolean => Object.values(LITTER).includes(reason);
export const LINK = 'a link, which may lead anywhere';
export const MADE_BY_SYSTEMS = /^(__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/i;
const MADE_BY_TOOLS = /^(\.hg|\.svn|\.tox|\.venv|\.\w+_cache|__pycache__|node_modules|\.tabwright)$/;

/** Where a folder lies in a git repository, and the rules that reach it from above. */
export interface Surroundings {
  path: string;
  rules: readonly Rules[];
}

const indexes = new WeakMap<readonly Item[], Map<string, Item>>();

export async function itemAt(items: readonly Item[], [name = '', ...rest]: string[]): Promise<Item | undefined> {
  const byName = indexes.get(items) ?? new Map(items.map((each) => [each.name, each]));
  const item = indexes.set(items, byName).get(items)?.get(name);
  return item?.kind === 'folder' && rest.length > 0
    ? itemAt(await item.list(), rest)
    : rest.length > 0
      ? undefined
      : item;
}

/** A later one overrules an earlier one. */
export async function rulesIn(items: readonly Item[], prefix: string): Promise<Rules[]> {
  const rules: Rules[] = [];
  for (const path of ['.git/info/exclude', '.gitignore']) {
    const file = await itemAt(items, path.split('/'));
    if (file?.kind === 'file') rules.push(await readRules(file, prefix + path, prefix));
  }
  return rules;
}

function whyLeftOut(item: Item, path: string, isIgnoredByGit: boolean, taken: ReadonlySet<string>): string | null {
  if (item.name === '.git') return LITTER.git;
  if (MADE_BY_SYSTEMS.test(item.name)) return LITTER.system;
  if (item.kind === 'folder' && MADE_BY_TOOLS.test(item.name)) return LITTER.tool;
  const problem = pathProblem(path);
  if (problem) return problem;
  if (isIgnoredByGit) return IGNORED_BY_GIT;
  if (item.kind === 'link') return LINK;
  return taken.has(item.name.toLowerCase()) ? 'another name differs from it only in case' : null;
}

/** A Python source archive needs these, which its build made and git ignores. */
const BUILT_INTO_ARCHIVES = /\/_?version\.py$|\.mo$/;

/** Reads only the .gitignore files, and never enters a folder that is left out. It stops as soon as a limit is passed. */
export async function siftProject(root: FolderItem, around?: Surroundings): Promise<Sifted> {
  const sifted: Sifted = { files: new Map(), leftOut: [], repositoryPath: around?.path };
  const top = around?.path ?? '';
  let [bytes, isSourceArchive] = [0, false];
  const folders = [{ folder: root, prefix: '', outer: around?.rules ?? [] }];
  for (const { folder, prefix, outer } of folders) {
    const items = (await folder.list()).sort((a, b) => (a.name < b.name ? -1 : 1));
    if (prefix && items.some(({ name }) => name === 'pyvenv.cfg')) {
      sifted.leftOut.push({ path: prefix, reason: LITTER.environment });
      continue;
    }
    if (!prefix && items.some(({ name }) => name === '.git')) sifted.repositoryPath = '';
    if (!prefix) isSourceArchive = sifted.repositoryPath === undefined && items.some(({ name }) => name === 'PKG-INFO');
    const rules = [...outer, ...(await rulesIn(items, top + prefix))];
    const taken = new Set<string>();
    for (const item of items) {
      const path = prefix + item.name;
      const shown = item.kind === 'folder' ? `${path}/` : path;
      const isSpared = pathProblem(path) || (isSourceArchive && BUILT_INTO_ARCHIVES.test(shown));
      const reason = whyLeftOut(item, path, !isSpared && isIgnored(top + shown, rules), taken);
      if (reason !== null) {
        sifted.leftOut.push({ path: shown.toWellFormed(), reason });
        continue;
      }
      taken.add(item.name.toLowerCase());
      if (item.kind === 'folder')
        folders.push({ folder: item, prefix: `${path}/`, outer: entering(top + shown, rules) });
      if (item.kind !== 'file') continue;
      sifted.files.set(path, item);
      if (sifted.files.size > MAX_FILES || (bytes += item.size) > MAX_PROJECT_BYTES)
        throw new Error(
          `${root.name || 'This project'} is over the limit of ${MAX_FILES.toLocaleString('en')} files or ${MAX_PROJECT_BYTES / 1e6} MB, not counting what .gitignore leaves out.`,
        );
    }
  }
  return sifted;
}
