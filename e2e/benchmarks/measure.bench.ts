// Our metrics beside radon's, on real code: the start of the native Python's standard library.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { openCommands } from '../../src/cli/headless.ts';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';
import { NATIVE_PYTHON } from '../../test/support/native-python.ts';
import { median, timed } from './statistics.ts';

const ROUNDS = 3;
const LINES = 50_000;

async function python(...args: string[]) {
  const { code, stdout, stderr } = await execute(NATIVE_PYTHON, args);
  expect(code, stderr).toBe(0);
  return stdout.trim();
}

async function realCode(): Promise<[string, string][]> {
  const folder = await python('-c', 'import sysconfig; print(sysconfig.get_path("stdlib"))');
  const files: [string, string][] = [];
  let left = LINES;
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.py'))) {
    const text = readFileSync(join(folder, name), 'utf8');
    const lines = text.split('\n').length;
    if (lines > left) continue;
    files.push([name, text]);
    left -= lines;
  }
  return files;
}

test('measuring beside radon', async ({ browser }) => {
  await python('-m', 'pip', 'install', '--quiet', 'radon==6.0.1');
  const files = await realCode();
  const folder = folderWith(Object.fromEntries(files));

  /** Each is the first of its visit, so it pays for loading Ruff and tree-sitter. */
  async function ours(copies: number) {
    const page = await browser.newPage();
    const call = await openCommands(page, './command.html');
    const encoded = [...Array(copies).keys()].flatMap((copy) =>
      files.map(([name, text]): [string, string] => [`${copy}/${name}`, Buffer.from(text).toString('base64')]),
    );
    const time = await timed(async () => {
      await call('receive', encoded);
      expect((await call('measure', {})).paths).toHaveLength(encoded.length);
    });
    await page.close();
    return time;
  }

  const [radon, once, tenfold]: number[][] = [[], [], []];
  for (const _ of Array(ROUNDS)) {
    radon.push(
      await timed(async () => {
        for (const command of ['cc', 'raw', 'hal']) await python('-m', 'radon', command, folder);
      }),
    );
    once.push(await ours(1));
    tenfold.push(await ours(10));
  }
  console.table({ radon: median(radon), ours: median(once), tenTimesTheLines: median(tenfold) });
  expect(median(once)).toBeLessThanOrEqual(median(radon));
  expect(median(tenfold)).toBeLessThanOrEqual(12 * median(once));
});
