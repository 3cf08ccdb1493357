// What this browser knows of the user's own copies of a run's files. It is no part of the run, and is never shared.

type Tree = [path: string, hash: string][];

export interface Copies {
  /** The files as they were last taken home, or last brought back. */
  exported: Tree;
  /** `files` are as the folder had them when it last agreed with the run. */
  link: { folder: FileSystemDirectoryHandle; files: Tree };
}

export interface CopyStore {
  get<Name extends keyof Copies>(run: string, name: Name): Promise<Copies[Name] | null>;
  put<Name extends keyof Copies>(run: string, name: Name, value: Copies[Name] | null): Promise<void>;
}
