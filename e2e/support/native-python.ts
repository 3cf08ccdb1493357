import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';
import { NATIVE_PYTHON } from '../../test/support/native-python.ts';
import { remembered } from './remember.ts';

export const nativeVersion = () => String(execFileSync(NATIVE_PYTHON, ['--version']));

/** Writes each test's outcome to `result`. Where Linux allows, the process has a network namespace of its own. */
export async function runPytest(python: string, cwd: string, result: string, env?: Record<string, string>) {
  const command = [python, resolve('e2e/support/native_outcomes.py'), result];
  const [program, ...args] =
    spawnSync('unshare', ['-rn', 'true']).status === 0 ? ['unshare', '-rn', ...command] : command;
  const { stdout, stderr } = await execute(program, args, { cwd, env });
  if (!existsSync(result)) throw new Error(`pytest did not reach its end.\n${stderr || stdout}`);
}

/** Test id to outcome, on CPython. */
export async function nativeOutcomes(
  files: Record<string, string>,
  env?: Record<string, string>,
): Promise<Record<string, string>> {
  const result = resolve(folderWith(), 'outcomes.json');
  await runPytest(NATIVE_PYTHON, folderWith(files), result, env);
  return JSON.parse(readFileSync(result, 'utf8'));
}

/** The last line of `pytest -q` on CPython. */
export function nativeSummary(files: Record<string, string>): Promise<string> {
  const conditions = [nativeVersion(), readFileSync('scripts/wheels.txt', 'utf8')];
  return remembered([conditions, files], async () => {
    const { stdout } = await execute(NATIVE_PYTHON, ['-m', 'pytest', '-q'], { cwd: folderWith(files) });
    return stdout.trim().split('\n').at(-1)!;
  });
}
