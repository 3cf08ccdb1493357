export interface TreeRow {
  path: string;
  name: string;
  depth: number;
  isFolder: boolean;
}

/** Sorts a folder's subfolders before its files. */
function sortKey(path: string): string {
  return path
    .toLowerCase()
    .split('/')
    .map((part, index, parts) => (index < parts.length - 1 ? '0' : '1') + part)
    .join('\0');
}

/** The visible rows of a file tree, top to bottom. */
export function treeRows(paths: readonly string[], isCollapsed: (folder: string) => boolean): TreeRow[] {
  const rows = new Map<string, TreeRow>();
  const keyed = paths.map((path) => [sortKey(path), path] as const).sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [, file] of keyed) {
    const parts = file.split('/');
    for (const [depth, name] of parts.entries()) {
      const path = parts.slice(0, depth + 1).join('/');
      rows.set(path, { path, name, depth, isFolder: path !== file });
      if (path !== file && isCollapsed(path)) break;
    }
  }
  return [...rows.values()];
}
