import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readRunFile } from '../../src/sharing/run-file.ts';
import { expect, test } from '../support/app.ts';
import { execute } from '../../test/support/execute.ts';
import { filesIn, folderWith } from '../../test/support/folders.ts';
import { SMALL, SMALL_FILES, SPEC } from '../../test/support/projects.ts';

async function succeed(file: string, args: string[], cwd?: string) {
  const result = await execute(file, args, { cwd });
  expect(result.code, result.stderr).toBe(0);
}

const SOURCES: Record<string, () => Promise<string>> = {
  async 'npm pack'() {
    const folder = folderWith();
    // dist/ is built already, and other tests are being served from it.
    await succeed('npm', ['pack', '--ignore-scripts', '--pack-destination', folder]);
    return join(folder, readdirSync(folder)[0]);
  },
  'a git URL': async () => `git+${pathToFileURL(process.cwd()).href}`,
};

for (const [name, source] of Object.entries(SOURCES))
  test(`installed from ${name}, the command serves and builds`, async ({ page, serve }) => {
    const cwd = folderWith({ 'package.json': '{}', 'spec.md': SPEC });
    await succeed('npm', ['install', await source()], cwd);
    const command = join(cwd, 'node_modules/.bin/tabwright');

    await succeed(command, ['--version'], cwd);
    const serving = spawn(command, ['serve', '--port', '0'], { cwd });
    await page.goto(String(await once(serving.stdout, 'data')).trim());
    await expect(page.getByLabel('Spec')).toBeVisible();
    serving.kill();

    await succeed(
      command,
      [
        'build',
        'spec.md',
        '--out',
        'out',
        '--base-url',
        (await serve(SMALL)).url,
        '--save-run',
        'run.zip',
        '--no-acceptance',
      ],
      cwd,
    );
    expect(filesIn(join(cwd, 'out'))).toEqual(SMALL_FILES);
    const [saved] = await readRunFile(new Blob([readFileSync(join(cwd, 'run.zip'))]));
    expect([...saved.contents.values()]).toEqual(Object.values(SMALL_FILES));
  });

test('npx in a built checkout builds nothing', async () => {
  const { mtimeMs: builtAt, mode } = statSync('bin/tabwright.js');
  expect(mode & 0o111).toBe(0o111);
  await succeed('npx', ['tabwright', '--version']);
  expect(statSync('bin/tabwright.js').mtimeMs).toBe(builtAt);
});
