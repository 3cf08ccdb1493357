// The files of one build, and which of them belong together.
export interface ReleaseFile {
  /** Relative to the page. */
  url: string;
  /** Null for an asset, whose name already holds its hash. */
  revision: string | null;
  bytes: number;
  /** The scripts and styles that are loaded with it. */
  needs: string[];
}

export interface Release {
  /** Differs whenever any file does. */
  id: string;
  files: ReleaseFile[];
  /** What every visitor's browser saves. */
  shell: string[];
}

export function withNeeds(files: readonly ReleaseFile[], urls: Iterable<string>): string[] {
  const needsOf = new Map(files.map(({ url, needs }) => [url, needs]));
  const found = new Set(urls);
  for (const url of found) for (const need of needsOf.get(url) ?? []) found.add(need);
  return [...found];
}

const withoutHash = (url: string): string => url.replace(/-[\w-]{8}(\.\w+)$/, '$1');

/** The files that take the place of those which an earlier release saved. */
export function successorsOf(files: readonly ReleaseFile[], saved: readonly string[]): string[] {
  const urls = files.map(({ url }) => url);
  const replaced = new Set(saved.filter((url) => !urls.includes(url)).map(withoutHash));
  return withNeeds(
    files,
    urls.filter((url) => replaced.has(withoutHash(url))),
  );
}
