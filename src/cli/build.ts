import { statSync } from 'node:fs';
import { access, constants, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import type { BuildRequest, BuildResult } from '../ui/automation/api.ts';
import { requireEmpty, withMirroredPage } from './mirror.ts';
import { BAD_INPUT, cannot, describeResult, FELL_SHORT, plainLine, SUCCESS } from './output.ts';

interface Options extends Omit<BuildRequest, 'spec' | 'key' | 'checkSeconds'> {
  out: string;
  saveRun?: string;
  timeout?: number;
  packageIndex?: string;
  json?: boolean;
}

function print({ summary, message }: BuildResult, asJson: boolean): number {
  const { tests, errors, droppedTests, untested, usage } = summary;
  const status = ['complete', 'stuck', 'budget'].includes(summary.status) ? summary.status : 'error';
  if (status !== 'complete') console.error(`${status}: ${plainLine(message ?? 'The run was interrupted.')}`);
  if (asJson) {
    console.log(JSON.stringify({ status, tests, errors, droppedTests, untestedInstructions: untested, usage }));
  } else {
    console.log(`${status}: ${describeResult(tests, errors)}`);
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
async function requireWritable(file: string, out: string): Promise<void> {
  if (`${resolve(file)}${sep}`.startsWith(out + sep))
    throw new Error('--save-run must lie outside --out, which holds only the project.');
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`Cannot write ${file}: it is a folder.`);
  await mkdir(dirname(file), { recursive: true }).catch(cannot('write', file));
  await access(dirname(file), constants.W_OK).catch(cannot('write', file));
}

export async function build(
  specPath: string,
  { out, saveRun, timeout, packageIndex, json = false, ...options }: Options,
): Promise<number> {
  const spec = await readFile(specPath, 'utf8').catch(cannot('read the spec', specPath));
  await requireEmpty(out);
  if (saveRun) await requireWritable(saveRun, resolve(out));

  const request = { ...options, spec, key: process.env.TABWRIGHT_API_KEY ?? '', checkSeconds: timeout };
  const result = await withMirroredPage(out, async (call) => {
    if (packageIndex !== undefined) await call('usePackageIndex', packageIndex);
    const built = await call('build', request);
    if (saveRun) await writeFile(saveRun, await call('runFile'), 'base64').catch(cannot('write', saveRun));
    return built;
  });
  return print(result, json);
}
