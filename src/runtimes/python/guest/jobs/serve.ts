import type { Notify } from '../../../sandbox/serve-jobs.ts';
import type { TestInput } from '../../jobs.ts';
import { callPrinting, enterProject, PROJECT, pyodide, readFile } from '../python.ts';

export interface ServeInput extends TestInput {
  /** The files that may hold the app, likeliest first. A script starts a server itself, and so does Django's. */
  entries: { path: string; kind: 'module' | 'script' | 'django' }[];
}

const step =
  (name: string) =>
  (input: object | null, notify: Notify): Promise<unknown> =>
    callPrinting('serve', { ...input, step: name }, notify);

function* filesBelow(folder: string): Generator<[path: string, changed: number]> {
  const { FS } = pyodide;
  for (const name of FS.readdir(folder).filter((each) => !/^(\.\.?|__pycache__)$/.test(each))) {
    const { mode, mtime } = FS.lstat(`${folder}/${name}`);
    if (FS.isDir(mode)) yield* filesBelow(`${folder}/${name}`);
    else if (FS.isFile(mode)) yield [`${folder}/${name}`, mtime.getTime()];
  }
}

let atStart = new Map<string, number>();

export const serverJobs = {
  async serve({ files, entries }: ServeInput, notify: Notify): Promise<unknown> {
    await enterProject(files);
    atStart = new Map(filesBelow(PROJECT));
    return step('load')({ entries }, notify);
  },
  data(): [string, Uint8Array | null][] {
    const now = new Map(filesBelow(PROJECT));
    return [...new Set([...atStart.keys(), ...now.keys()])]
      .filter((path) => atStart.get(path) !== now.get(path))
      .map((path) => [path.slice(PROJECT.length + 1), now.has(path) ? readFile(path) : null]);
  },
  request: step('request'),
  resume: step('resume'),
  pulse: step('pulse'),
};
