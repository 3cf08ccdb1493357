import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync } from 'node:fs';
import { resolve } from 'node:path';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';
import { NATIVE_PYTHON } from '../../test/support/native-python.ts';
import { remembered } from './remember.ts';

async function succeed(python: string, args: string[], cwd: string): Promise<string> {
  const { code, stdout, stderr } = await execute(python, args, { cwd });
  if (code !== 0) throw new Error(stdout + stderr);
  return stdout;
}

/**
 * The last line of `pytest -q` in a new virtual environment that holds only the project's requirements.txt.
 * pip downloads the wheels once, in the versions that the page serves or `pins` name.
 */
export async function summaryInCleanEnvironment(files: Record<string, string>, pins: string[] = []): Promise<string> {
  const versions = [...pins, ...(readFileSync('scripts/wheels.txt', 'utf8').match(/^\S+==\S+/gm) ?? [])].join('\n');
  const conditions = [await succeed(NATIVE_PYTHON, ['--version'], '.'), versions, files['requirements.txt']];
  const wheels = resolve(
    '.cache/clean-wheels',
    createHash('sha256').update(conditions.join()).digest('hex').slice(0, 8),
  );
  return remembered([conditions, files], async () => {
    const [project, scratch] = [folderWith(files), folderWith({ 'versions.txt': versions })];
    const pip = (...args: string[]) =>
      succeed(NATIVE_PYTHON, ['-m', 'pip', ...args, '-r', 'requirements.txt'], project);
    if (!existsSync(wheels)) {
      await pip('download', '--only-binary=:all:', '-c', `${scratch}/versions.txt`, '--dest', `${wheels}.part`);
      renameSync(`${wheels}.part`, wheels);
    }
    const python = resolve(scratch, process.platform === 'win32' ? 'venv/Scripts/python.exe' : 'venv/bin/python');
    await succeed(NATIVE_PYTHON, ['-m', 'venv', '--without-pip', 'venv'], scratch);
    await pip('--python', python, 'install', '--no-compile', '--no-index', '--find-links', wheels);
    return (await succeed(python, ['-m', 'pytest', '-q'], project)).trim().split('\n').at(-1)!;
  });
}
