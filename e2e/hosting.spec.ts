import type { Page } from '@playwright/test';
import { App, expect, test } from './support/app.ts';
import { preferNode } from './support/quick.ts';
import { plainHost } from './support/static-host.ts';
import { gate } from '../test/support/model-server.ts';
import { QUICK, QUICK_FILES } from '../test/support/node-projects.ts';
import { SMALL, SMALL_FILES } from '../test/support/projects.ts';

test.use({ serviceWorkers: 'allow' });

const SAVE = 'Save everything for offline use';
const NOT_SAVED = 'not saved in this browser';

const isControlled = (page: Page) => page.evaluate(() => navigator.serviceWorker.controller?.state === 'activated');
const lookForUpdate = (page: Page) =>
  page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
const offlineUse = (page: Page) => page.getByRole('region', { name: 'Offline use' });
const assetsIn = (paths: string[]) => [...new Set(paths.filter((path) => path.startsWith('assets/')))].sort();

async function savedAssets(page: Page) {
  const saved = await page.evaluate(async () => {
    const keys = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return keys.flat().map(({ url }) => url.slice(new URL('.', location.href).href.length));
  });
  return assetsIn(saved);
}

test('a build from a sub-path of a plain file server saves what it used, and works again with that server gone', async ({
  page,
  serve,
}) => {
  const host = await plainHost();
  // The whole first build is over before there is a service worker.
  const held = gate();
  host.before = (path) => path === 'service-worker.js' && held.until;
  const app = new App(page, host.home);
  await app.build((await serve(SMALL)).url);
  await expect(app.status).toHaveText('Complete');
  await app.openFile('double.py');
  await expect(app.editor).toContainText('2 * number');
  expect(await app.exportedFiles()).toEqual(SMALL_FILES);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  // The report's metrics are the last thing to be fetched.
  await expect(page.getByText('Lines of code')).toBeVisible();
  const used = assetsIn(host.asked);
  held.open();
  await expect.poll(() => savedAssets(page)).toEqual(expect.arrayContaining(used));
  // The shell is scripts and styles alone.
  expect((await savedAssets(page)).filter((path) => !used.includes(path) && !/\.(js|css)$/.test(path))).toEqual([]);

  host.close();
  await page.goto('about:blank');
  await app.build((await serve(SMALL)).url, { provider: 'llama.cpp', key: '' });
  await expect(app.status).toHaveText('Complete');
  await app.openFile('double.py');
  await expect(app.editor).toContainText('2 * number');
  expect(await app.exportedFiles()).toEqual(SMALL_FILES);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
});

test('a first visit saves little, a second downloads nothing, and what was never saved says so', async ({
  page,
  serve,
}) => {
  const host = await plainHost();
  const app = new App(page, host.home);
  await preferNode(page, host.home);
  await expect.poll(() => isControlled(page)).toBe(true);
  expect(await page.evaluate(async () => (await navigator.storage.estimate()).usage)).toBeLessThan(2e6);
  host.asked.length = 0;
  await page.reload();
  await expect(page.getByLabel('Spec')).toBeVisible();
  expect(host.asked.filter((path) => path !== 'service-worker.js')).toEqual([]);

  // As a host does that has a page for every address.
  host.before = (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html>');
  await page.goto(`${host.home}#/gallery/bookmarks`);
  await expect(app.alert).toContainText(NOT_SAVED);
  host.goDown();
  await app.prepare((await serve(QUICK)).url, { spec: 'Typed while offline.', provider: 'llama.cpp', key: '' });
  await app.button('Build').click();
  await expect(app.alert).toContainText(NOT_SAVED);

  host.comeBack();
  await page.reload();
  await expect(page.getByLabel('Spec')).toHaveValue('Typed while offline.');
  await page.goto(`${host.home}#/gallery/bookmarks`);
  await expect(app.status).toBeVisible();
  host.close();
});

test('saving everything outlasts a full disk, a lost connection, a closed tab and new releases', async ({
  page,
  context,
}) => {
  const host = await plainHost();
  const app = new App(page, host.home);
  await page.goto(`${host.home}#/settings`);
  await expect(offlineUse(page)).toContainText(/\d MB to download/);
  const shell = await savedAssets(page);

  const devTools = await context.newCDPSession(page);
  const { origin } = new URL(host.home);
  // The estimate may promise room that is not there.
  await page.evaluate(() => void (navigator.storage.estimate = async () => ({ quota: 1e10, usage: 0 })));
  await devTools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 4e6 });
  await app.button(SAVE).click();
  await expect(app.alert).toContainText('not enough room');
  expect(await savedAssets(page)).toEqual(shell);
  await devTools.send('Storage.overrideQuotaForOrigin', { origin });

  host.asked.length = 0;
  host.before = (_, response) => host.asked.length > 20 && response.destroy();
  await app.button(SAVE).dblclick();
  await expect(app.alert).toContainText('The download stopped');
  const arrived = await savedAssets(page);
  expect(arrived.length).toBeGreaterThan(shell.length);

  const held = gate();
  host.asked.length = 0;
  host.before = (path) => path.startsWith('assets/') && host.asked.length > 20 && held.until;
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(offlineUse(page).getByRole('progressbar')).toBeVisible();
  const other = await context.newPage();
  await other.goto(`${host.home}#/settings`);
  await expect(offlineUse(other).getByRole('progressbar')).toBeVisible();
  await page.close();
  held.open();
  await expect(offlineUse(other)).toContainText('Everything is saved');
  expect(host.asked.filter((path) => arrived.includes(path))).toEqual([]);
  expect(await savedAssets(other)).toEqual(host.assets().sort());

  for (const version of ['v2', 'v3']) {
    // The first release saved everything, and noted no choice.
    if (version === 'v3')
      await other.evaluate(async () => caches.delete((await caches.keys()).find((name) => name.includes('runtime'))!));
    host.release(version);
    host.asked.length = 0;
    await lookForUpdate(other);
    await other.getByRole('button', { name: 'Update to the new version' }).click();
    await expect(other.locator('html')).toHaveAttribute('data-version', version);
    await expect(offlineUse(other)).toContainText('Everything is saved');
    expect(await savedAssets(other)).toEqual(host.assets().sort());
    expect(assetsIn(host.asked).filter((path) => !path.endsWith('.js'))).toEqual([]);
  }

  host.close();
  await other.reload();
  await expect(offlineUse(other)).toContainText('Everything is saved');
  await other.getByRole('button', { name: 'Free this space' }).click();
  await expect.poll(async () => (await savedAssets(other)).length).toBe(shell.length);
});

test('an update waits for the run and for other tabs, and keeps what was used', async ({ page, context, serve }) => {
  const host = await plainHost();
  const app = new App(page, host.home);
  await preferNode(page, host.home);
  await expect.poll(() => isControlled(page)).toBe(true);
  await app.build((await serve(QUICK)).url);
  await expect(app.status).toHaveText('Complete');
  expect(await app.exportedFiles()).toEqual(QUICK_FILES);
  const held = gate();
  await app.build(
    (await serve(QUICK, { mishap: (_, serial) => serial === 2 && { holdAt: 0, until: held.until } })).url,
  );

  host.release('v2');
  await lookForUpdate(page);
  await app.button('Update to the new version').click();
  await expect(page.getByText('A run is under way')).toBeVisible();
  held.open();
  await expect(app.status).toHaveText('Complete');

  // The old release's files are gone from the host, so a new tab gets the new one, and the old tab keeps what it saved.
  const other = await context.newPage();
  await other.goto(host.home);
  await expect(other.locator('html')).toHaveAttribute('data-version', 'v2');
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(offlineUse(page)).toBeVisible();
  await page.goBack();
  await app.button('Update to the new version').click();
  await expect(page.getByText('Close your other Tabwright tabs')).toBeVisible();
  await expect(other.getByText('Update to the new version')).toBeHidden();
  await other.close();

  host.close();
  await app.button('Update to the new version').click();
  await expect(page.locator('html')).toHaveAttribute('data-version', 'v2');
  expect(await app.exportedFiles()).toEqual(QUICK_FILES);
  expect((await savedAssets(page)).filter((path) => !host.assets().includes(path))).toEqual([]);
  await app.build((await serve(QUICK)).url);
  await expect(app.status).toHaveText('Complete');
});

test('the page’s policy stops injected scripts and remote images', async ({ page }) => {
  await page.goto('./');
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const directives: string[] = [];
        addEventListener(
          'securitypolicyviolation',
          (event) => directives.push(event.effectiveDirective) === 2 && resolve(directives.sort()),
        );
        document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
        document.body.append(Object.assign(new Image(), { src: location.href.replace('127.0.0.1', 'localhost') }));
      }),
  );
  expect(blocked).toEqual(['img-src', 'script-src-elem']);
});
