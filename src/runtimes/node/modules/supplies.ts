import type { Compiled } from './compile.ts';
import { diskOf, type Disk } from './disk.ts';
import { isInPackages } from './paths.ts';

/** What a project needs besides its own files. It can be posted to a worker. */
export interface Supplies {
  /** Each package that package.json declares, with its folder if it is here. */
  declared: Record<string, string | null>;
  /** Each holds an `Archive` as JSON. */
  archives: Blob[];
  /** The source of amaro, which strips types. */
  stripper: Blob | null;
  /** SQLite's WebAssembly build, for a project that names node:sqlite. */
  sqlite: { script: Blob; wasm: Blob } | null;
}

/** A package and its dependencies, by absolute path: JSON files as text, and code ready to evaluate. */
export type Archive = Record<string, string | Compiled>;

export async function readArchives(archives: readonly Blob[]): Promise<Archive> {
  const texts = await Promise.all(archives.map((archive) => archive.text()));
  return Object.assign({}, ...texts.map((text) => JSON.parse(text) as Archive)) as Archive;
}

/** The project's disk, with the bundled packages under /packages and the installed ones under /node_modules. */
export function withPackages(project: Disk, archive: Archive): Disk {
  const entries = Object.entries(archive);
  const packages = diskOf(new Map(entries.map(([path, file]) => [path, typeof file === 'string' ? file : file.code])));
  const holderOf = (path: string): Disk => (isInPackages(path) ? packages : project);
  return { kind: (path) => holderOf(path).kind(path), read: (path) => holderOf(path).read(path) };
}
