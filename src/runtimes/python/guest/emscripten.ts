// The parts of Emscripten's module that Pyodide's types leave out.
import type { PyodideAPI } from 'pyodide';

export interface FileNode {
  mode: number;
  ctime: number;
  name_next: FileNode | undefined;
  /** A folder's children, or a file's bytes. */
  contents?: object;
}

export interface Stream {
  node: FileNode;
  /** The position and flags, which duplicates have in common. */
  shared: object;
}

type Transfer = (stream: Stream, buffer: Int8Array, offset: number, length: number, ...rest: unknown[]) => number;

export interface FileSystem {
  /** A hash table of every node, chained by `name_next`. */
  nameTable: (FileNode | undefined)[];
  streams: (Stream | null)[];
  currentPath: string;
  nextInode: number;
  write: Transfer;
  isFile(mode: number): boolean;
  isDir(mode: number): boolean;
  makedev(major: number, minor: number): number;
  registerDevice(device: number, operations: { read: Transfer; write: Transfer }): void;
  mkdev(path: string, device: number): void;
  ErrnoError: new (code: number) => Error;
}

/** A name with an underscore is a C function, or the address of a C variable. */
export interface Emscripten {
  FS: FileSystem;
  ERRNO_CODES: { ENOSPC: number };
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  growMemory(bytes: number): void;
  _sbrk(increment: number): number;
  __hiwire_get(slot: number): unknown;
  __hiwire_set(slot: number, value: unknown): void;
  __tzset_js(timezone: number, daylight: number, standardName: number, summerName: number): void;
  _environ: number;
  _timezone: number;
  _daylight: number;
  _tzname: number;
  __PyRuntime: number;
  __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: number;
}

export const emscriptenOf = (pyodide: PyodideAPI): Emscripten => Reflect.get(pyodide, '_module') as Emscripten;
