import { z } from 'zod';
import { toStored } from '../run/binary.ts';
import { hashOf } from '../run/hash.ts';
import { storePath } from '../run/events.ts';
import { MAX_FILE_LENGTH, MAX_FILES, pathProblem } from '../run/paths.ts';

/** Paths with the hashes of their contents, as plain JSON. */
export const tree = z.array(z.tuple([storePath, z.hash('sha256')])).max(MAX_FILES);
export type Tree = z.infer<typeof tree>;

/** Path to content, as the store holds it. */
export type Folder = ReadonlyMap<string, string>;

/** Gathers contents that are not stored yet. */
export class StagedContents {
  readonly contents = new Map<string, string>();

  put(files: Iterable<[string, string]>): Tree {
    const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
    return sorted.map(([path, content]) => {
      const hash = hashOf(content);
      this.contents.set(hash, content);
      return [path, hash];
    });
  }

  readonly read = (hash: string): Promise<string> => {
    const content = this.contents.get(hash);
    return content === undefined ? Promise.reject(new Error('A task’s file is missing.')) : Promise.resolve(content);
  };
}

export function folderOf(files: Iterable<[string, Uint8Array]>): Folder {
  return new Map([...files].map(([path, bytes]) => [path, toStored(bytes)]));
}

/** Why a run could not hold this file, or null. */
export function whyNotStorable(path: string, content: string): string | null {
  return content.length > MAX_FILE_LENGTH ? `it is over the limit of ${MAX_FILE_LENGTH / 1e6} MB` : pathProblem(path);
}
