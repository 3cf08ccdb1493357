// The embedded runtime's check beside native `node --test`.
import { symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { countTests } from '../../src/run/check.ts';
import { BOOKMARKS } from '../support/bookmarks.ts';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';
import { NATIVE_NODE, NATIVE_NODE_ENV } from '../support/native-node.ts';
import { manifest, testFile } from '../../test/support/node-projects.ts';
import { openSandbox } from '../support/sandbox.ts';
import { median, timed } from './statistics.ts';

const ROUNDS = 11;
/** A browser goes on tidying up after the workers of a check, which would slow the native side. */
const SETTLE_MS = 1000;

const PLAIN = {
  'package.json': manifest(),
  ...Object.fromEntries(
    [2, 3, 5].flatMap((factor) => [
      [`src/times-${factor}.js`, `export const times = (value) => value * ${factor};\n`],
      [
        `test/times-${factor}.test.js`,
        testFile(`import { times } from '../src/times-${factor}.js';
for (let n = 0; n < 10; n++) test('of ' + n, () => assert.equal(times(n), n * ${factor}));`),
      ],
    ]),
  ),
};

test('Node tests beside native ones', async ({ page }) => {
  const { check } = (await openSandbox(page)).node('embedded');
  const rows = [];
  for (const [project, files] of Object.entries<Record<string, string>>({ plain: PLAIN, express: BOOKMARKS })) {
    const cwd = folderWith(files);
    symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'), 'junction');
    const [native, ours]: number[][] = [[], []];
    await check(files);
    for (const round of Array(ROUNDS).keys()) {
      await page.evaluate(() => Reflect.get(window, 'tabwright').warm({ kind: 'node' }));
      await sleep(SETTLE_MS);
      native.push(
        await timed(async () =>
          expect(await execute(NATIVE_NODE, ['--test'], { cwd, env: NATIVE_NODE_ENV })).toMatchObject({ code: 0 }),
        ),
      );
      const edited = Object.fromEntries(
        Object.entries(files).map(([path, text]) => [path, path.endsWith('.js') ? `${text}\n// ${round}\n` : text]),
      );
      ours.push(await timed(async () => expect(countTests(await check(edited)).passed).toBeGreaterThan(0)));
    }
    const ratio = median(ours) / median(native);
    rows.push({ project, native: median(native), lintAndTests: median(ours), ratio: ratio.toFixed(2) });
    expect.soft(ratio, project).toBeLessThanOrEqual(1);
  }
  console.table(rows);
});
