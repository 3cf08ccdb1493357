import { strToU8, zipSync } from 'fflate';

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
export function zipProject(folder: string, files: ReadonlyMap<string, string>): Uint8Array<ArrayBuffer> {
  return zipSync(Object.fromEntries([...files].map(([path, text]) => [`${folder}/${path}`, strToU8(text)])));
}
