import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { access, constants, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import type { BuildRequest, BuildResult, Progress } from '../ui/automation/api.ts';
import { withPage } from './headless.ts';
import { BAD_INPUT, cannot, describeResult, FELL_SHORT, plainLine, SUCCESS } from './output.ts';

interface Options extends Omit<BuildRequest, 'spec' | 'key' | 'checkSeconds'> {
  out: string;
  saveRun?: string;
  timeout?: number;
  packageIndex?: string;
  json?: boolean;
}

function mirror(root: string, files: Progress['files']): void {
  mkdirSync(root, { recursive: true });
  for (const [path, content] of files) {
    const target = resolve(root, path);
    if (!target.startsWith(root + sep)) throw new Error(`Refusing to write outside the folder: ${path}`);
    if (content === null) {
      rmSync(target, { force: true });
      for (let folder = dirname(target); folder !== root && readdirSync(folder).length === 0; folder = dirname(folder))
        rmdirSync(folder);
    } else {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, content);
    }
  }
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
  const root = resolve(out);
  const existing = existsSync(root) ? await readdir(root).catch(cannot('use', out)) : [];
  if (existing.length > 0) throw new Error(`${out} is not empty. Give an empty or new folder.`);

  if (saveRun) await requireWritable(saveRun, root);

  const failure = new AbortController();
  const onProgress = ({ lines, files }: Progress): void => {
    for (const line of lines) console.error(plainLine(line));
    try {
      mirror(root, files);
    } catch (error) {
      failure.abort(error);
    }
  };
  const request = { ...options, spec, key: process.env.TABWRIGHT_API_KEY ?? '', checkSeconds: timeout };
  const result = await withPage(async (call) => {
    if (packageIndex !== undefined) await call('usePackageIndex', packageIndex);
    process.once('SIGINT', () => void call('stop'));
    // Nothing more is spent on a project that cannot be saved.
    failure.signal.addEventListener('abort', () => void call('stop'));
    const built = await call('build', request);
    if (saveRun) await writeFile(saveRun, await call('runFile'), 'base64').catch(cannot('write', saveRun));
    return built;
  }, onProgress);
  failure.signal.throwIfAborted();
  return print(result, json);
}
