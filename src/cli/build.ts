import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { BuildRequest } from '../engine/commands/api.ts';
import { newId } from '../run/experiment-store.ts';
import { refuseLargeSpec } from '../sharing/limits.ts';
import type { Sifted } from '../sharing/sift-project.ts';
import { BuildFolder, warnUnsaved } from './build-folder.ts';
import { buildTo, checkExports, keyFromEnvironment, type Common } from './build-output.ts';
import type { Connect } from './connect.ts';
import { requireGit } from './git-folder.ts';
import { requireEmpty } from './mirror.ts';
import { cannot } from './output.ts';
import { sendFiles, siftFolder } from './project-folder.ts';
import { InUse, SavedBuild } from './saved-build.ts';
import { requireWritable } from './write-file.ts';

interface Options extends Common, Omit<BuildRequest, 'run' | 'spec' | 'key' | 'checkSeconds' | 'project' | 'kind'> {
  domain?: string;
  out: string;
  from?: string;
  includeSecret?: string[];
}

function describeProject({ files, leftOut, repositoryPath }: Sifted, wanted: string[]): BuildRequest['project'] {
  const withSecrets = wanted.map((path) => path.replaceAll('\\', '/').replace(/^\.\//, ''));
  const unknown = withSecrets.find((path) => !files.has(path));
  if (unknown !== undefined)
    throw new Error(
      `--include-secret names ${unknown}, which is not among the project’s files. Give its path from the folder of --from. A file that git ignores cannot come in.`,
    );
  const executable = Object.fromEntries([...files].map(([path, { isExecutable }]) => [path, isExecutable]));
  return { leftOut, repositoryPath, executable, withSecrets };
}

/** A machine with no state folder can still build. */
function beginLog(run: string, options: Options): SavedBuild | null {
  try {
    return SavedBuild.begin(options.out, run, options);
  } catch (error) {
    if (error instanceof InUse || options.git) throw error;
    warnUnsaved(error);
    return null;
  }
}

export async function build(connect: Connect, specPath: string, options: Options): Promise<number> {
  const { domain: kind, out, from, includeSecret = [] } = options;
  if (includeSecret.length > 0 && from === undefined) throw new Error('--include-secret needs --from.');
  checkExports(options, out, { kind, isImported: from !== undefined });
  refuseLargeSpec(specPath, (await stat(specPath).catch(cannot('read the spec', specPath))).size);
  const spec = await readFile(specPath, 'base64').catch(cannot('read the spec', specPath));
  await requireEmpty(out, SavedBuild.exists(out) ? ', or go on with “tabwright resume”' : '');
  requireWritable(out);
  if (options.git) requireGit();
  const sifted = from === undefined ? null : await siftFolder(from);
  const project = sifted ? describeProject(sifted, includeSecret) : undefined;

  const run = newId();
  const saved = beginLog(run, options);
  return buildTo(connect, out, new BuildFolder(resolve(out), saved, from ?? ''), options, async (call) => {
    if (sifted) await sendFiles(call, sifted);
    return call('build', {
      ...options,
      ...keyFromEnvironment(),
      run,
      kind,
      spec,
      checkSeconds: options.timeout,
      project,
    });
  }).finally(() => saved?.release());
}
