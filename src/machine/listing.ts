import { groups } from 'd3-array';
import { sortedPaths, type FileTree } from '../run/contents.ts';
import { isWithin } from '../run/paths.ts';
import { plural } from '../util/plural.ts';
import type { CodeReader } from './code-reader.ts';
import { fitsIn, linesThatFit } from './tokens.ts';

/** Every file below `folder` if they fit; otherwise its own files, and a count for each folder in it. */
export function listFiles(files: FileTree, locked: ReadonlySet<string>, folder: string, budget: number): string {
  const paths = sortedPaths(files).filter((path) => isWithin(path, folder));
  const label = (path: string): string => (locked.has(path) ? `${path} (locked)` : path);
  const whole = paths.map(label).join('\n');
  if (fitsIn(whole, budget)) return whole;

  const counts = new Map<string, number>();
  const ownFiles: string[] = [];
  for (const path of paths) {
    const slash = path.indexOf('/', folder.length + 1);
    const child = path.slice(0, slash + 1);
    if (slash < 0) ownFiles.push(label(path));
    else counts.set(child, (counts.get(child) ?? 0) + 1);
  }
  const folders = [...counts].map(([name, count]) => `${name} (${plural(count, 'file')})`);
  return linesThatFit([...folders, ...ownFiles], budget);
}

/** A name and a size take more than this many tokens. */
const LEAST_FOR_A_FILE = 4;

/** Every file with its number of lines, a folder to a line. Null if they do not fit. */
export async function listSizes(
  files: FileTree,
  locked: ReadonlySet<string>,
  code: CodeReader,
  budget: number,
): Promise<string | null> {
  if (files.size * LEAST_FOR_A_FILE > budget) return null;
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
  const lines: string[] = [];
  for (const [folder, paths] of groups(sortedPaths(files), folderOf)) {
    const entries: string[] = [];
    for (const path of paths) {
      const text = await code.text(files, path);
      const size = text === null ? '' : ` ${text.match(/\n|[^\n]$/g)?.length ?? 0}`;
      entries.push(`${path.slice(folder.length)}${size}${locked.has(path) ? ' (locked)' : ''}`);
    }
    lines.push(`${folder && `In ${folder}: `}${entries.join(', ')}`);
  }
  return fitsIn(lines.join('\n'), budget) ? lines.join('\n') : null;
}
