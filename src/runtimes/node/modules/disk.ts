export interface Disk {
  kind(path: string): 'file' | 'folder' | null;
  read(path: string): string;
}

/** Every folder that holds one of these absolute paths. */
export function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set(['/']);
  for (const path of paths)
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1))
      folders.add(path.slice(0, end));
  return folders;
}

/** A read-only disk of texts by absolute path. */
export function diskOf(files: ReadonlyMap<string, string>): Disk & { foldersIn(folder: string): string[] } {
  const folders = foldersOf(files.keys());
  return {
    kind: (path) => (files.has(path) ? 'file' : folders.has(path) ? 'folder' : null),
    foldersIn: (folder) =>
      [...folders].flatMap((path) =>
        path.slice(0, path.lastIndexOf('/')) === folder ? path.slice(folder.length + 1) : [],
      ),
    read(path) {
      const text = files.get(path);
      if (text === undefined) throw new Error(`${path} does not exist.`);
      return text;
    },
  };
}

export function withoutByteOrderMark(text: string): string {
  return text.replace(/^\uFEFF/, '');
}
