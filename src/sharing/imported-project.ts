import pLimit from 'p-limit';
import { isBinary, toStored } from '../run/binary.ts';
import type { Contents } from '../run/contents.ts';
import { hashOf } from '../run/hash.ts';
import type { ImportFacts, LeftOut } from '../run/left-out.ts';
import { secretIn } from '../secrets/index.ts';

const READS_AT_ONCE = 32;

/** An existing project, as a run begins with it. */
export interface ImportedProject {
  files: [path: string, hash: string][];
  contents: Contents;
  /** Secrets come first. */
  leftOut: LeftOut[];
  facts: ImportFacts;
  bytes: number;
}

export interface ProjectToImport {
  files: ReadonlyMap<string, { read(): Promise<Uint8Array>; isExecutable?: boolean }>;
  leftOut: readonly LeftOut[];
  repositoryPath?: string;
}

/**
 * A file with a secret is left out unless it is among the `wanted`. One that holds a model key always is, since it
 * would be given to generated code.
 */
export async function importProject(
  { files, leftOut, repositoryPath }: ProjectToImport,
  holdsKey: (text: string) => boolean,
  wanted: readonly string[] = [],
): Promise<ImportedProject> {
  const contents = new Map<string, string>();
  const [withSecrets, executable]: [string[], string[]] = [[], []];
  const facts = { withSecrets, executable, ...(repositoryPath !== undefined && { repositoryPath }) };
  const project: ImportedProject = { files: [], contents, leftOut: [...leftOut], facts, bytes: 0 };
  await pLimit(READS_AT_ONCE).map(files, async ([path, file]) => {
    const bytes = await file.read();
    const stored = toStored(bytes);
    if (holdsKey(isBinary(stored) ? new TextDecoder('latin1').decode(bytes) : stored)) {
      project.leftOut.push({ path, reason: 'it holds your model key' });
      return;
    }
    const secret = secretIn(path, stored);
    if (secret && !wanted.includes(path)) {
      project.leftOut.push({ path, reason: secret.reason, isSecret: true });
      return;
    }
    if (secret) withSecrets.push(path);
    // A browser is not told a file's mode.
    if (file.isExecutable ?? stored.startsWith('#!')) executable.push(path);
    const hash = hashOf(stored);
    contents.set(hash, stored);
    project.files.push([path, hash]);
    project.bytes += bytes.length;
  });
  if (project.files.length === 0) throw new Error('That project has no files that can be imported.');
  project.files.sort(([a], [b]) => (a < b ? -1 : 1));
  project.leftOut.sort((a, b) => Number(b.isSecret ?? 0) - Number(a.isSecret ?? 0) || (a.path < b.path ? -1 : 1));
  withSecrets.sort();
  executable.sort();
  return project;
}
