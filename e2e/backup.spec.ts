import { strFromU8, unzipSync } from 'fflate';
import { ARITHMETIC, arithmeticModel, tiny } from '../test/support/arithmetic.ts';
import { TWO_PARTS } from '../test/support/node-projects.ts';
import { expect, KEY, type App } from './support/app.ts';
import { addModel, zipFile } from './support/experiments.ts';
import { test } from './support/quick.ts';
import { fixture, restoreDatabase } from './support/samples.ts';

const STORES = ['runs', 'events', 'contents', 'experiments', 'results', 'libraries'] as const;

async function everythingIn(app: App) {
  const stores = await Promise.all(STORES.map(async (name) => [name, await app.stored(name)] as const));
  return { ...Object.fromEntries(stores), settings: await app.page.evaluate(() => ({ ...localStorage })) };
}

async function backUp(app: App) {
  await app.page.goto('./#/runs');
  return app.download(() => app.button('Back up everything').dblclick());
}

test('a backup gives a clean profile equal stores but for keys, and its work goes on there', async ({
  app,
  page,
  serve,
  stranger,
}) => {
  const [builder, agents] = [await serve(TWO_PARTS), await serve(arithmeticModel(['Number']))];
  await app.setLimit('Call limit', 3);
  await app.build(builder.url);
  await expect(app.status).toHaveText('Cap reached');
  const unfinished = new URL(page.url()).hash;
  await app.import(fixture('greeter.tabwright.zip'));
  await expect(page.getByText('Imported 1 run.')).toBeVisible();
  await page.goto('./#/libraries/mine');
  await page.getByLabel('Library file').setInputFiles(zipFile('tiny.zip', tiny('Number')));
  await expect(app.button('Write a problem')).toBeVisible();
  await page.goto('./#/libraries/new');
  await page.getByLabel('Task zip').setInputFiles(zipFile('any.zip', ARITHMETIC, 'arithmetic/'));
  await app.button('Remove scripted').first().click();
  await app.button('Remove scripted').click();
  await addModel(app, 'designer', agents.url);
  await addModel(app, 'implementer', agents.url);
  await page.getByLabel('Attempts').fill('1');
  await app.button('Start').click();
  await expect(app.status).toHaveText('Complete');
  await page.goto('./#/');
  await page.getByLabel('Spec').fill('A draft for tomorrow.');
  const keyItem = `tabwright.key:${builder.url}`;
  await page.evaluate(([name, key]) => localStorage.setItem(name, key), [keyItem, KEY]);

  const backup = await backUp(app);
  await expect(page.getByText(/^Backed up 2 runs, 1 experiment and 1 library/)).toBeVisible();
  expect(strFromU8(unzipSync(backup)['backup.json'])).not.toContain(KEY);
  const before = await everythingIn(app);
  for (const name of STORES) expect(before[name], name).not.toEqual([]);
  // The folder that a form has opened is on the disk anyway.
  for (const name of [keyItem, 'tabwright-files.experiment']) Reflect.deleteProperty(before.settings, name);

  const clean = await stranger();
  await clean.import(backup);
  await Promise.all([clean.page.waitForEvent('load'), clean.button('Restore').dblclick()]);
  await expect(clean.page.getByText('Restored 2 runs, 1 experiment and 1 library.')).toBeVisible();
  expect(await everythingIn(clean)).toEqual(before);

  await clean.import(backup);
  await clean.button('Restore').click();
  await expect(clean.page.getByText('Restored 0 runs. Left out 4 that you already have.')).toBeVisible();
  expect(await everythingIn(clean)).toEqual(before);
  await clean.page.goto('./#/');
  await clean.page.getByLabel('Spec').fill('Typed since.');
  await clean.import(backup);
  await clean.button('Restore').click();
  await expect(clean.page.getByText('Restored 0 runs.')).toBeVisible();
  expect((await everythingIn(clean)).settings['tabwright.spec']).toBe('Typed since.');
  await clean.page.goto(`./${unfinished}`);
  await expect(clean.status).toHaveText('Cap reached');
  await expect(clean.button('Resume')).toBeVisible();
});

test('what the last release stored is backed up and restored whole', async ({ app, page, stranger }) => {
  await restoreDatabase(page, 3);
  const clean = await stranger();
  await clean.import(await backUp(app));
  await expect(page.getByRole('status').filter({ hasText: 'Backed up' }).locator('p')).toHaveCount(1);
  await Promise.all([clean.page.waitForEvent('load'), clean.button('Restore').click()]);
  for (const shown of ['li strong', '[data-testid=status]'])
    await expect(clean.page.locator(shown)).toHaveText(await page.locator(shown).allTextContents());
  const [before, after] = [await everythingIn(app), await everythingIn(clean)];
  for (const name of STORES) expect(after[name].length, name).toBe(before[name].length);
});

test('a run file that is dropped on Start or on Runs is imported, and can be claimed', async ({ app, page }) => {
  async function drop(bytes: Buffer) {
    const dataTransfer = await page.evaluateHandle(
      (given) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(given)], 'run.zip'));
        return data;
      },
      [...bytes],
    );
    await page.getByRole('heading', { level: 1 }).dispatchEvent('drop', { dataTransfer });
  }
  await page.goto('./');
  await drop(fixture('greeter.tabwright.zip'));
  await expect(app.status).toHaveText(['Sender says: complete']);
  await expect(page).toHaveURL(/#\/runs$/);
  await Promise.all(['eventful-unfinished', 'book'].map((name) => drop(fixture(`${name}.tabwright.zip`, 3))));
  await expect(app.status).toHaveCount(3);
  await page.getByRole('listitem').first().getByRole('button').click();
  await page.getByRole('menuitem', { name: 'This run is mine' }).click();
  await app.dialog.getByRole('button', { name: /mine/ }).click();
  await expect(app.status.first()).not.toContainText('Sender says');
});

test('on a phone, no button covers the heading of Runs', async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto('./#/runs');
  const text = await page.getByRole('heading', { level: 1 }).evaluate((heading) => {
    const range = document.createRange();
    range.selectNodeContents(heading);
    return range.getBoundingClientRect().toJSON() as DOMRect;
  });
  for (const name of ['Import…', 'Back up everything']) {
    const { x, y, width } = (await app.button(name).boundingBox())!;
    expect([x >= text.right || y >= text.bottom, x + width <= 360], name).toEqual([true, true]);
  }
});
