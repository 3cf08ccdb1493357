export const MAX_FILES = 20_000;
/** For a file that is written during a run. One that is imported may be larger. */
export const MAX_FILE_LENGTH = 2_000_000;
export const MAX_PROJECT_BYTES = 200e6;
const MAX_PATH_LENGTH = 240;
const MAX_DEPTH = 20;

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Reads `./a\b.py` as `a/b.py`. The result still has to pass `pathProblem`. */
export function tidyPath(path: string): string {
  const slashed = path.trim().replaceAll('\\', '/');
  const parts = slashed.split('/').filter((part) => part !== '' && part !== '.');
  return (slashed.startsWith('/') ? '/' : '') + parts.join('/');
}

/** Why a path cannot name a file in the store, or null. What passes is safe to unpack on any system. */
export function pathProblem(path: string): string | null {
  if (path === '') return 'the path is empty';
  if (path.length > MAX_PATH_LENGTH) return `the path is longer than ${MAX_PATH_LENGTH} characters`;
  const parts = path.split('/');
  if (/^(\/|~\/|[a-z]:)/i.test(path) || parts.includes('..'))
    return 'the path leaves the project; give one relative to its root';
  if (parts.length > MAX_DEPTH) return `the path is more than ${MAX_DEPTH} folders deep`;
  if (/[\p{Cc}\\<>:"|?*]/u.test(path) || !path.isWellFormed())
    return 'the path holds a character that some systems forbid';
  if (parts.some((part) => part === '' || /[. ]$/.test(part) || WINDOWS_DEVICE.test(part) || part === '__proto__'))
    return 'the path holds a name that some systems forbid';
  // A hook or config in there would run on the user's machine at their next git command.
  if (parts.some((part) => /^(\.git|git~\d)$/i.test(part))) return 'files inside .git cannot be written';
  return null;
}

/** An existing path that could not share a disk with this one: a file for its folder, or the same but for case. */
export function clashingPath(path: string, existing: Iterable<string>): string | null {
  const folded = path.toLowerCase();
  for (const other of existing) {
    if (other === path) continue;
    const otherFolded = other.toLowerCase();
    if (otherFolded === folded || otherFolded.startsWith(`${folded}/`) || folded.startsWith(`${otherFolded}/`))
      return other;
  }
  return null;
}

/** Whether `path` is `folder` or lies below it. The root is the empty string. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** The files below a folder, by their paths from it. */
export function filesBelow<T>(files: Iterable<[string, T]>, folder: string): Map<string, T> {
  const prefix = folder && `${folder}/`;
  const inside = [...files].filter(([path]) => path.startsWith(prefix));
  return new Map(inside.map(([path, content]) => [path.slice(prefix.length), content]));
}

export function movedInto<T>(files: Iterable<[string, T]>, folder: string): [string, T][] {
  return [...files].map(([path, content]) => [`${folder}/${path}`, content]);
}
