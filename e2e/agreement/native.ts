// A project installed and tested on CPython. It is kept under .cache, so that the next run is quick.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { listFolder } from '../../src/cli/read-folder.ts';
import { execute } from '../../test/support/execute.ts';
import { runPytest } from '../support/native-python.ts';

const PYTHON = process.env.TABWRIGHT_PYTHON ?? 'python3.14';
const INSTALLER = 'e2e/agreement/install_natively.py';

export async function requirePython(): Promise<void> {
  const { stdout } = await execute(PYTHON, ['--version']);
  if (!stdout.startsWith('Python 3.14')) throw new Error(`${PYTHON} is not Python 3.14. Name one in TABWRIGHT_PYTHON.`);
}

async function folderFor(source: string): Promise<string> {
  const hash = createHash('sha256').update(`${PYTHON}\0${source}`);
  if (existsSync(source)) {
    const inner = statSync(source).isDirectory() ? await listFolder(source) : [''];
    for (const path of inner) hash.update(path).update(readFileSync(join(source, path)));
  } else if (!/^[a-z\d][\w.-]*(==[\w.!+]+)?$/i.test(source))
    throw new Error('It is not a folder, an archive, NAME or NAME==VERSION.');
  return resolve('.cache/agreement', `${basename(source).replaceAll(/\W+/g, '-')}-${hash.digest('hex').slice(0, 8)}`);
}

export async function testNatively(source: string) {
  const folder = await folderFor(source);
  const result = join(folder, 'outcomes.json');
  if (!existsSync(result)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const { code, stderr } = await execute(PYTHON, [INSTALLER, source, folder]);
    if (code !== 0) throw new Error(`It could not be installed natively.\n${stderr}`);
    const bin = join(folder, 'venv/bin');
    await runPytest(join(bin, 'python'), join(folder, 'native'), result, { PATH: `${bin}:${process.env.PATH ?? ''}` });
  }
  const outcomes = JSON.parse(readFileSync(result, 'utf8')) as Record<string, string>;
  return { outcomes, project: join(folder, 'source'), wheels: join(folder, 'wheels') };
}
