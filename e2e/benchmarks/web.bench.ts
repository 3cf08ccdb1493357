// A web app's check and preview, beside the native tools.
import { setTimeout as sleep } from 'node:timers/promises';
import { write, program } from '../../test/support/script.ts';
import { expect } from '../support/app.ts';
import { installedFolder, runInstalled } from '../support/native-vitest.ts';
import { test } from '../support/quick.ts';
import { HABITS, SCAFFOLD } from '../support/react-app.ts';
import { openSandbox } from '../support/sandbox.ts';
import { median, timed } from './statistics.ts';

const ROUNDS = 7;
/** As a model takes to answer. The next check's processes start meanwhile. */
const PAUSE_MS = 6000;

const FILES = { ...SCAFFOLD, ...HABITS };
const edited = (round: number) => FILES['src/App.tsx'].replace('>Habits<', `>Habits ${round}<`);

function nativeTime(folder: string, script: string, ...args: string[]) {
  return timed(async () => expect(await runInstalled(folder, script, ...args)).toMatchObject({ code: 0 }));
}

test('a warm check of a React app beside tsc and Vitest', async ({ page }) => {
  const [sandbox, folder] = [await openSandbox(page), installedFolder(FILES)];
  const [native, ours]: number[][] = [[], []];
  const cold = await timed(() => sandbox.judge(FILES));
  for (const round of Array(ROUNDS).keys()) {
    await sleep(PAUSE_MS);
    native.push(
      (await nativeTime(folder, 'typescript/bin/tsc', '--noEmit')) +
        (await nativeTime(folder, 'vitest/vitest.mjs', 'run')),
    );
    ours.push(
      await timed(async () =>
        expect((await sandbox.judge({ ...FILES, 'src/App.tsx': edited(round) })).verdict).toBe('green'),
      ),
    );
  }
  console.table([
    {
      cold,
      native: median(native),
      withBuildAndPages: median(ours),
      ratio: (median(ours) / median(native)).toFixed(2),
    },
  ]);
  expect(median(ours) / median(native)).toBeLessThanOrEqual(0.5);
});

test('an edit in the preview beside vite build', async ({ app, page, serve }) => {
  await app.build((await serve(program([write(HABITS)]))).url, { spec: 'A React app.', window: 32_000 });
  await expect(app.status).toHaveText('Complete');
  await app.tab('Preview');
  const heading = page.frameLocator('iframe[title=Preview]').frameLocator('iframe').getByRole('heading');
  await expect(heading).toHaveText('Habits');
  const [folder, native, ours] = [installedFolder(FILES), [] as number[], [] as number[]];
  for (const round of Array(ROUNDS).keys()) {
    await app.tab('Code');
    await app.openFile('App.tsx');
    await app.editor.click();
    await page.keyboard.press('Control+End');
    await page.keyboard.insertText(`\nconsole.log('shown ${round}');`);
    await page.keyboard.press('Control+s');
    await sleep(PAUSE_MS);
    // It follows the files while it is in sight, so the clock starts with the click.
    const started = await page
      .getByRole('tab', { name: 'Preview' })
      .evaluate((tab: HTMLElement) => (tab.click(), Date.now()));
    await expect(page.getByTestId('preview-log')).toContainText(`shown ${round}`);
    await expect(heading).toBeVisible();
    const drawn = await heading.evaluate(
      () => performance.timeOrigin + performance.getEntriesByName('first-contentful-paint')[0].startTime,
    );
    ours.push(Math.round(drawn - started));
    native.push(await nativeTime(folder, 'vite/bin/vite.js', 'build'));
  }
  console.table([
    { native: median(native), toFirstPaint: median(ours), ratio: (median(ours) / median(native)).toFixed(2) },
  ]);
  expect(median(ours)).toBeLessThanOrEqual(median(native));
});
