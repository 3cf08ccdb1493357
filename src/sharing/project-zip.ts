import { strToU8, zipSync } from 'fflate';
import type { ProjectFiles } from '../run/runtime.ts';

/** A name that is safe as a file or a folder anywhere. */
export function fileNameFor(title: string): string {
  const words = title
    .normalize('NFKD')
    .replaceAll(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return words?.join('-').slice(0, 60) ?? 'project';
}

/** The project's files, byte for byte, in one folder. */
export function zipProject(folder: string, files: ProjectFiles): Uint8Array<ArrayBuffer> {
  const bytesOf = (content: string | Uint8Array): Uint8Array =>
    typeof content === 'string' ? strToU8(content) : content;
  return zipSync(Object.fromEntries([...files].map(([path, content]) => [`${folder}/${path}`, bytesOf(content)])));
}
