// What users stored with a released version must open for good. These samples are never regenerated.
import { expect, test } from './support/app.ts';
import { rowsOf } from './support/experiments.ts';
import { GREETER_FILES, SPEC } from '../test/support/projects.ts';
import { QUICK_FILES } from '../test/support/node-projects.ts';
import { fixture, restoreDatabase } from './support/samples.ts';

test('format 1: a run file and links open whole', async ({ app, page }) => {
  await app.import(fixture('greeter.tabwright.zip'));
  await page.getByRole('link', { name: 'Greeter' }).click();
  for (const link of [null, 'files-link.txt', 'replay-link.txt']) {
    if (link) await page.goto(`./${String(fixture(link)).trim()}`);
    await expect(page.getByTestId('report')).toContainText('2 passed, 0 failed');
    expect(await app.exportedFiles()).toEqual(GREETER_FILES);
  }
  await page.goto(`./${String(fixture('spec-link.txt')).trim()}`);
  await expect(page.locator('pre')).toHaveText(SPEC);
});

test('format 1: a database opens whole', async ({ app, page }) => {
  await restoreDatabase(page, 1);
  await page.goto('./');
  await expect(app.button('Model: scripted')).toBeVisible();
  await page.getByRole('link', { name: 'Runs' }).click();
  await page.getByRole('link', { name: 'Greeter' }).click();
  await expect(app.status).toHaveText('Complete');
  expect(await app.exportedFiles()).toEqual(GREETER_FILES);
});

test('format 2: a database, an experiment and a trial’s run file open whole', async ({ app, page }) => {
  async function expectWhole() {
    expect((await rowsOf(app, 'Leaderboard')).map(([, score]) => score)).toEqual(['100.0', '25.0']);
    expect((await rowsOf(app, 'Revision'))[0].slice(1, 4)).toEqual(['25.0', '100.0', '+75.0']);
    await app.tab('Causes');
    await app.button('Designed by scripted: Correctness 2').click();
    await page.getByRole('link', { name: 'arithmetic / double' }).click();
    await page.getByRole('link', { name: 'Open the run' }).click();
    expect((await app.exportedFiles())['main.js']).toContain('2 * number()');
  }
  await restoreDatabase(page, 2);
  await page.goto('./#/libraries');
  await page.getByRole('link', { name: 'arithmetic' }).click();
  await expect(app.status).toHaveText('Complete');
  await expectWhole();

  await page.goto('./#/libraries');
  await page.getByLabel('Result file').setInputFiles('test/fixtures/format-2/arithmetic.experiment.zip');
  await expect(app.status).toHaveText('Received');
  await page.reload();
  await expectWhole();

  await page.goto('./#/libraries/mine');
  await expect(page.getByRole('link', { name: 'tiny' })).toContainText('4 files · 1 problem');
  await app.import(fixture('trial.tabwright.zip', 2));
  await page.getByRole('link', { name: /^double/ }).click();
  await expect(app.status).toHaveText('Sender says: ended');
  // Its import of the library must resolve here too.
  await app.tab('Evaluation');
  await app.button('Measure').click();
  await expect(page.getByRole('region', { name: 'Measures' }).locator('dd').nth(1)).toHaveText('0');
});

test('format 3: an import, a book, a custom project and a benchmark open whole', async ({ app, page }) => {
  async function expectImport() {
    await expect(page.getByTestId('report')).toContainText('1 failing test came with the project');
    expect(String(await app.download(() => app.button('Export patch').click()))).toContain('+++ b/double.js');
    await app.tab('Evaluation');
    await expect(page.getByTestId('features')).toContainText('1 of 2 requirements');
  }
  async function expectBook() {
    await app.tab('Read');
    const markdown = String(await app.download(() => app.button('Export Markdown').click()));
    expect(markdown.match(/The cat is \w+/g)).toEqual(['The cat is black', 'The cat is black']);
  }
  async function expectBenchmark() {
    await expect.poll(async () => (await rowsOf(app, 'sums')).map(([, features]) => features)).toEqual(['50', '50']);
    await app.button(/^Reflexion/).click();
    await page.getByRole('link', { name: '50' }).click();
    expect(await app.exportedFiles()).toEqual(QUICK_FILES);
  }
  async function open(list: string, name: string) {
    await page.goto(`./#/${list}`);
    await page
      .getByRole('link', { name: new RegExp(`^${name}`) })
      .first()
      .click();
  }
  await restoreDatabase(page, 3);
  await open('runs', 'Sums').then(expectImport);
  await open('runs', 'The Keeper').then(expectBook);
  await open('benchmarks', 'sums').then(expectBenchmark);

  await page.goto(`./${String(fixture('imported-link.txt', 3)).trim()}`);
  await expectImport();
  await page.goto(`./${String(fixture('custom-link.txt', 3)).trim()}`);
  await app.button(/^Use this spec/).click();
  await expect(page.getByLabel('Prompt for each step')).toHaveValue('You are a poet.');

  await page.goto('./icon.svg');
  await page.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase('tabwright').onsuccess = resolve)));
  // Import is disabled while one is under way.
  for (const [file, title] of Object.entries({ imported: /^Sums/, book: /^The Keeper/ })) {
    await app.import(fixture(`${file}.tabwright.zip`, 3));
    await expect(page.getByRole('link', { name: title })).toBeVisible();
    await expect(app.button('Import…')).toBeEnabled();
  }
  await open('runs', 'Sums').then(expectImport);
  await open('runs', 'The Keeper').then(expectBook);
  await page.goto('./#/benchmarks');
  await page.getByLabel('Result file').setInputFiles('test/fixtures/format-3/sums.experiment.zip');
  await expectBenchmark();
});
