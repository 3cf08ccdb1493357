import { join } from 'node:path';
import { expect, test, type Page } from '@playwright/test';
import { folderWith } from '../../test/support/folders.ts';
import { largeExperiment } from '../support/large-experiment.ts';
import { median, timed } from './statistics.ts';

/** The public benchmark's shape: 242 problems in 15 tasks, by 3 libraries and 3 implementers. */
const PROBLEMS = [17, 17, ...Array(13).fill(16)];
const REPEATS = 5;

/** Until the table and both charts are on screen. */
async function timeToOpen(page: Page, open: () => Promise<unknown>): Promise<number> {
  const hasCharts = () => document.querySelectorAll('main svg[role=img]').length === 2;
  const time = await timed(() => open().then(() => page.waitForFunction(hasCharts)));
  await expect(page.getByRole('cell', { name: '2,178' })).toBeVisible({ timeout: 1000 });
  return time;
}

async function timesToOpen(page: Page, changes: Parameters<typeof largeExperiment>[1]) {
  const { zip, result, stored } = await largeExperiment(PROBLEMS, changes);
  const folder = folderWith({ 'ldb-result.json': JSON.stringify(result), 'all.zip': zip });
  const choose = (name: string) => async () => page.getByLabel('Result file').setInputFiles(join(folder, name));
  const fromList = async (open: () => Promise<unknown>) => {
    await page.goto('about:blank');
    await page.goto('./#/libraries');
    await page.getByRole('link', { name: 'New experiment' }).waitFor();
    return timeToOpen(page, open);
  };

  // As the browser that ran it holds it. Finished runs' logs are not read to show a result.
  await fromList(choose('ldb-result.json'));
  await page.evaluate(async ({ head, results }) => {
    const opening = indexedDB.open('tabwright');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction(['experiments', 'results', 'runs'], 'readwrite');
    transaction.objectStore('experiments').put({ ...head, id: 'x1', title: 'Run here', received: null });
    for (const result of results) {
      transaction.objectStore('results').put(result, ['x1', result.job]);
      transaction.objectStore('runs').put({ id: `x1-${result.job}` });
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, stored);

  const ways = {
    'ldb-result.json': choose('ldb-result.json'),
    'the zip, with every run': choose('all.zip'),
    'run in this browser': () => page.locator('a[href$="/x1"]').click(),
  };
  const medians: Record<string, number> = {};
  for (const [name, open] of Object.entries(ways)) {
    const times: number[] = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) times.push(await fromList(open));
    console.log(`${name}: a median of ${(medians[name] = median(times))} ms (${times.join(', ')})`);
  }
  return medians;
}

test('a result of 2,178 trials opens in under 1 s', async ({ page }) => {
  const medians = await timesToOpen(page, { auditor: null });
  expect(medians['ldb-result.json']).toBeLessThan(1000);
  expect(medians['run in this browser']).toBeLessThan(1000);
});

test('with an audit of every trial too, its result file opens in under 1 s', async ({ page }) => {
  expect((await timesToOpen(page, {}))['ldb-result.json']).toBeLessThan(1000);
});
