import pLimit from 'p-limit';
import { toStored } from '../run/binary.ts';
import { hashOf, type Contents } from '../run/contents.ts';
import type { LeftOut } from '../run/left-out.ts';

const READS_AT_ONCE = 32;

/** An existing project, as a run begins with it. */
export interface ImportedProject {
  files: [path: string, hash: string][];
  contents: Contents;
  leftOut: LeftOut[];
  bytes: number;
}

/** A file that holds a model key is left out: it would be stored, shared, and given to generated code. */
export async function importProject(
  { files, leftOut }: { files: ReadonlyMap<string, { read(): Promise<Uint8Array> }>; leftOut: readonly LeftOut[] },
  holdsKey: (text: string) => boolean,
): Promise<ImportedProject> {
  const contents = new Map<string, string>();
  const project: ImportedProject = { files: [], contents, leftOut: [...leftOut], bytes: 0 };
  await pLimit(READS_AT_ONCE).map(files, async ([path, file]) => {
    const bytes = await file.read();
    if (holdsKey(new TextDecoder().decode(bytes))) {
      project.leftOut.push({ path, reason: 'it holds your model key' });
      return;
    }
    const stored = toStored(bytes);
    const hash = hashOf(stored);
    contents.set(hash, stored);
    project.files.push([path, hash]);
    project.bytes += bytes.length;
  });
  project.files.sort(([a], [b]) => (a < b ? -1 : 1));
  project.leftOut.sort((a, b) => (a.path < b.path ? -1 : 1));
  return project;
}
