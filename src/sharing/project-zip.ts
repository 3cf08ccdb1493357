import type { ProjectFiles } from '../run/runtime.ts';
import { joined, zipChunks, type ZipEntry } from './write-zip.ts';

/** In characters. */
const MAX_NAME = 60;

/** The words of a title, with no accents on Latin letters. `letter` matches what a word is made of. */
function slugOf(title: string, letter: RegExp): string {
  const plain = title
    .normalize('NFKD')
    .replaceAll(/(?<=[a-z])\p{M}+/giu, '')
    .normalize()
    .toLowerCase();
  const slug = plain.match(letter)?.join('-') ?? 'project';
  return Array.from(slug).slice(0, MAX_NAME).join('');
}

/** A name that is safe as a file or a folder anywhere, in the title's own script. */
export const fileNameFor = (title: string): string => slugOf(title, /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);

export const asciiNameFor = (title: string): string => slugOf(title, /[a-z\d]+/g);

/** The project's files, byte for byte, in one folder, or with null at the zip's root. */
export function zipProject(
  folder: string | null,
  files: ProjectFiles,
  executable: readonly string[] = [],
): Uint8Array<ArrayBuffer> {
  const scripts = new Set(executable);
  const entryOf = ([path, content]: [string, string | Uint8Array]): ZipEntry => [
    folder === null ? path : `${folder}/${path}`,
    content,
    { isExecutable: scripts.has(path) },
  ];
  return joined(zipChunks([...files].map(entryOf)));
}
