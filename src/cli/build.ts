import { statSync } from 'node:fs';
import { access, constants, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import type { BuildRequest, BuildResult } from '../ui/automation/api.ts';
import type { Call } from './headless.ts';
import { requireEmpty, withMirroredPage } from './mirror.ts';
import { BAD_INPUT, cannot, describeResult, FELL_SHORT, plainLine, SUCCESS } from './output.ts';
import { encodeProject, siftFolder } from './project-folder.ts';

interface Options extends Omit<BuildRequest, 'spec' | 'key' | 'checkSeconds' | 'project'> {
  out: string;
  from?: string;
  patch?: string;
  epub?: string;
  saveRun?: string;
  timeout?: number;
  packageIndex?: string;
  json?: boolean;
}

function print({ summary, message, imported }: BuildResult, asJson: boolean): number {
  const { tests, errors, droppedTests, untested, usage } = summary;
  const status = ['complete', 'stuck', 'budget'].includes(summary.status) ? summary.status : 'error';
  if (status !== 'complete') console.error(`${status}: ${plainLine(message ?? 'The run was interrupted.')}`);
  for (const note of imported?.notes ?? []) console.error(`note: ${plainLine(note)}`);
  if (asJson) {
    const before = imported && {
      baseline: { failed: imported.old.tests, errors: imported.old.lint },
      partial: imported.isPartial,
    };
    console.log(
      JSON.stringify({ status, tests, errors, droppedTests, untestedInstructions: untested, usage, ...before }),
    );
  } else {
    console.log(`${status}: ${describeResult(tests, errors)}`);
    if (imported && imported.old.tests + imported.old.lint > 0)
      console.log(
        `the project came with ${imported.old.tests} of those failures and ${imported.old.lint} of those errors`,
      );
    for (const id of droppedTests) console.log(`dropped: ${plainLine(id)}`);
    if (untested.length > 0) console.log(`untested instructions: ${untested.join(', ')}`);
    const tokens =
      usage.inputTokens === null
        ? 'tokens unknown'
        : `${usage.inputTokens} tokens in, ${String(usage.outputTokens)} out`;
    console.log(
      `${usage.calls} calls, ${tokens}, cost ${usage.cost === null ? 'unknown' : `$${usage.cost.toFixed(2)}`}`,
    );
  }
  return status === 'complete' ? SUCCESS : summary.status === 'error' ? BAD_INPUT : FELL_SHORT;
}

/** Checked first, since finding out after the build would lose the run. */
async function requireWritable(file: string, flag: string, out: string): Promise<void> {
  if (`${resolve(file)}${sep}`.startsWith(out + sep))
    throw new Error(`${flag} must lie outside --out, which holds only the project.`);
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`Cannot write ${file}: it is a folder.`);
  await mkdir(dirname(file), { recursive: true }).catch(cannot('write', file));
  await access(dirname(file), constants.W_OK).catch(cannot('write', file));
}

export async function build(
  specPath: string,
  { out, from, saveRun, patch, epub, timeout, packageIndex, json = false, ...options }: Options,
): Promise<number> {
  if (patch && from === undefined) throw new Error('--patch needs --from, the project that it applies to.');
  if (epub && options.domain !== 'book') throw new Error('--epub needs --domain book.');
  const spec = await readFile(specPath, 'base64').catch(cannot('read the spec', specPath));
  await requireEmpty(out);
  const exports = [
    ['run', '--save-run', saveRun],
    ['patch', '--patch', patch],
    ['epub', '--epub', epub],
  ] as const;
  for (const [, flag, file] of exports) if (file) await requireWritable(file, flag, resolve(out));
  const project = from === undefined ? null : await siftFolder(from);

  const key = process.env.TABWRIGHT_API_KEY ?? '';
  const given = project ? { files: await encodeProject(project), leftOut: project.leftOut } : undefined;
  const request = { ...options, spec, key, checkSeconds: timeout, project: given };
  const run = async (call: Call): Promise<BuildResult> => {
    if (packageIndex !== undefined) await call('usePackageIndex', packageIndex);
    const built = await call('build', request);
    for (const [kind, , file] of exports)
      if (file && (kind !== 'epub' || built.summary.status === 'complete'))
        await writeFile(file, await call('exported', kind), 'base64').catch(cannot('write', file));
    return built;
  };
  return print(await withMirroredPage(out, run, from), json);
}
