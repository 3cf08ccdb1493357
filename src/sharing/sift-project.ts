// Which files of a folder make up the project. The page and the command share this, so it touches no browser or disk.
import ignore, { type Ignore } from 'ignore';
import type { LeftOut } from '../run/left-out.ts';
import { MAX_FILES, MAX_PROJECT_BYTES, pathProblem } from '../run/paths.ts';
import { plainTextOf } from '../util/text-of.ts';

export interface FileItem {
  kind: 'file';
  name: string;
  size: number;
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
}

const MAX_GITIGNORE_BYTES = 1e6;
const AS_GIT = { ignorecase: false };
export const MADE_BY_SYSTEMS = /^(__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/i;
const MADE_BY_TOOLS = /^(\.hg|\.svn|\.tox|\.venv|\.\w+_cache|__pycache__|node_modules|\.tabwright)$/;

interface Rules {
  /** Of the folder that holds the .gitignore. */
  prefix: string;
  matcher: Ignore;
}

/** As in git, the deepest .gitignore that has a say decides. */
function isIgnored(path: string, rules: readonly Rules[]): boolean {
  const results = rules.map(({ prefix, matcher }) => matcher.test(path.slice(prefix.length)));
  return results.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** A matcher ignores all that lies in a folder that it ignores, but a deeper .gitignore has let this one back in. */
function entering(folder: string, rules: readonly Rules[]): Rules[] {
  return rules.map(({ prefix, matcher }) => {
    const own = folder.slice(prefix.length);
    const exception = `!/${own.replaceAll(/[[\]*?]/g, '\\$&')}`;
    return { prefix, matcher: matcher.ignores(own) ? ignore(AS_GIT).add(matcher).add(exception) : matcher };
  });
}

async function rulesIn(items: readonly Item[], prefix: string): Promise<Rules[]> {
  const file = items.find(({ name }) => name === '.gitignore');
  if (file?.kind !== 'file') return [];
  if (file.size > MAX_GITIGNORE_BYTES) throw new Error(`${prefix}.gitignore is over the limit of 1 MB.`);
  const text = plainTextOf(await file.read());
  // PowerShell saves so, and git then ignores nothing. Going on would take in what was meant to stay private.
  if (text.includes('\0')) throw new Error(`${prefix}.gitignore is not UTF-8 text. Save it as UTF-8.`);
  return [{ prefix, matcher: ignore(AS_GIT).add(text) }];
}

function whyLeftOut(item: Item, path: string, rules: readonly Rules[], taken: ReadonlySet<string>): string | null {
  if (item.name === '.git') return 'git’s own data';
  if (MADE_BY_SYSTEMS.test(item.name)) return 'made by the operating system';
  const problem = pathProblem(path);
  if (problem) return problem;
  if (isIgnored(item.kind === 'folder' ? `${path}/` : path, rules)) return 'in .gitignore';
  if (item.kind === 'link') return 'a link, which may lead anywhere';
  if (item.kind === 'folder' && MADE_BY_TOOLS.test(item.name)) return 'made by a tool';
  return taken.has(item.name.toLowerCase()) ? 'another name differs from it only in case' : null;
}

/** Reads only the .gitignore files, and never enters a folder that is left out. It stops as soon as a limit is passed. */
export async function siftProject(root: FolderItem): Promise<Sifted> {
  const sifted: Sifted = { files: new Map(), leftOut: [] };
  let bytes = 0;
  const folders = [{ folder: root, prefix: '', outer: [] as Rules[] }];
  for (const { folder, prefix, outer } of folders) {
    const items = (await folder.list()).sort((a, b) => (a.name < b.name ? -1 : 1));
    if (prefix && items.some(({ name }) => name === 'pyvenv.cfg')) {
      sifted.leftOut.push({ path: prefix, reason: 'a virtual environment' });
      continue;
    }
    const rules = [...outer, ...(await rulesIn(items, prefix))];
    const taken = new Set<string>();
    for (const item of items) {
      const path = prefix + item.name;
      const reason = whyLeftOut(item, path, rules, taken);
      if (reason !== null) {
        sifted.leftOut.push({ path: (item.kind === 'folder' ? `${path}/` : path).toWellFormed(), reason });
        continue;
      }
      taken.add(item.name.toLowerCase());
      if (item.kind === 'folder')
        folders.push({ folder: item, prefix: `${path}/`, outer: entering(`${path}/`, rules) });
      if (item.kind !== 'file') continue;
      sifted.files.set(path, item);
      if (sifted.files.size > MAX_FILES || (bytes += item.size) > MAX_PROJECT_BYTES)
        throw new Error(
          `${root.name || 'This project'} is over the limit of ${MAX_FILES.toLocaleString('en')} files or ${MAX_PROJECT_BYTES / 1e6} MB, not counting what .gitignore leaves out.`,
        );
    }
  }
  if (sifted.files.size === 0) throw new Error(`${root.name || 'This project'} has no files that can be imported.`);
  return sifted;
}
