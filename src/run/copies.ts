// What this browser keeps beside a run: the user's own copies of its files, and the data of its previewed app.
// It is no part of the run, and is never shared.
import type { Cookie } from './site.ts';

type Tree = [path: string, hash: string][];

/** A copy as it was taken home, patched, or last brought back. */
export interface Export {
  /** A `patch` is of the user's own project, without the examiner's tests unless it is `whole`. */
  form: 'repository' | 'zip' | 'patch' | 'whole';
  /** Such as “the zip”. */
  label: string;
  at: number;
  files: Tree;
  /** What it got beside the run's files, and those of them that the user has changed since. */
  extras: [path: string, text: string][];
  leftAlone?: string[];
}

export interface StoredApp {
  /** New with each write, so that a tab can tell that another has written. */
  stamp: string;
  cookies: [id: string, cookie: Cookie][];
  localStorage: [key: string, value: string][];
  /** What its server wrote or deleted, each with the version of the project's own file that it lay over. */
  files: [path: string, file: { content: Uint8Array | null; over: string | undefined }][];
}

export interface Copies {
  app: StoredApp;
  /** The latest first. */
  exported: Export[];
  /** `files` are as the folder had them when it last agreed with the run. */
  link: { folder: FileSystemDirectoryHandle; files: Tree };
}

export interface CopyStore {
  get<Name extends keyof Copies>(run: string, name: Name): Promise<Copies[Name] | null>;
  put<Name extends keyof Copies>(run: string, name: Name, value: Copies[Name] | null): Promise<void>;
}
