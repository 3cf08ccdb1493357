// What users stored with a released version must open for good. These samples are never regenerated.
import { expect, test } from './support/app.ts';
import { GREETER_FILES, SPEC } from './support/projects.ts';
import { fixture } from './support/samples.ts';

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
  await page.goto('./icon.svg');
  await page.evaluate(
    async ({ stores, preferences }) => {
      localStorage.setItem('tabwright.preferences', preferences);
      const opening = indexedDB.open('tabwright', 1);
      opening.onupgradeneeded = () => {
        for (const { name, keyPath, keys, values } of stores) {
          const store = opening.result.createObjectStore(name, { keyPath });
          for (const [index, value] of values.entries()) store.put(value, keyPath ? undefined : keys[index]);
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    JSON.parse(String(fixture('database.json'))),
  );

  await page.goto('./');
  await expect(app.button('Model: scripted')).toBeVisible();
  await page.getByRole('link', { name: 'Runs' }).click();
  await page.getByRole('link', { name: 'Greeter' }).click();
  await expect(app.status).toHaveText('Complete');
  expect(await app.exportedFiles()).toEqual(GREETER_FILES);
});
