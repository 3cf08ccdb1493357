import { sortedPaths, type FileTree } from '../run/contents.ts';
import { isWithin } from '../run/paths.ts';
import { plural } from '../util/plural.ts';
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
