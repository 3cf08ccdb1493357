import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import sirv from 'sirv';
import { App, expect, test } from './support/app.ts';
import { folderWith } from '../test/support/folders.ts';
import { preferNode } from './support/quick.ts';
import { gate, listen } from '../test/support/model-server.ts';
import { QUICK, QUICK_FILES } from '../test/support/node-projects.ts';
import { SMALL, SMALL_FILES } from '../test/support/projects.ts';

test.use({ serviceWorkers: 'allow' });

/** dist/ under a sub-path of a file server that sends no special header, and lets nothing be cached. */
async function plainHost() {
  const root = folderWith();
  const site = join(root, 'tools/tabwright');
  cpSync('dist', site, { recursive: true });
  const files = sirv(root, { dev: true });
  const { origin, close } = await listen((request, response) => files(request, response));
  return { home: `${origin}/tools/tabwright/`, site, close };
}

const isControlled = (page: Page) => page.evaluate(() => navigator.serviceWorker.controller?.state === 'activated');

test('a build works from a sub-path of a plain file server, and again with that server gone', async ({
  page,
  serve,
}) => {
  const host = await plainHost();
  const app = new App(page, host.home);
  await app.build((await serve(SMALL)).url);
  await expect(app.status).toHaveText('Complete');
  expect(await app.exportedFiles()).toEqual(SMALL_FILES);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  await expect.poll(() => isControlled(page)).toBe(true);

  host.close();
  await page.goto('about:blank');
  await app.build((await serve(SMALL)).url, { provider: 'llama.cpp', key: '' });
  await expect(app.status).toHaveText('Complete');
  await app.openFile('double.py');
  await expect(app.editor).toContainText('2 * number');
  expect(await app.exportedFiles()).toEqual(SMALL_FILES);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
});

test('an update waits for the run, and for other tabs', async ({ page, context, serve }) => {
  const host = await plainHost();
  const app = new App(page, host.home);
  await preferNode(page, host.home);
  await expect.poll(() => isControlled(page)).toBe(true);
  const held = gate();
  await app.build(
    (await serve(QUICK, { mishap: (_, serial) => serial === 2 && { holdAt: 0, until: held.until } })).url,
  );

  const edit = (name: string, change: (text: string) => string) =>
    writeFileSync(join(host.site, name), change(readFileSync(join(host.site, name), 'utf8')));
  edit('index.html', (html) => html.replace('<html', '<html data-version="next"'));
  edit('service-worker.js', (code) => code.replaceAll(/(revision:\W)(\w{12})/g, '$1next$2'));
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await app.button('Update to the new version').click();
  await expect(page.getByText('A run is under way')).toBeVisible();
  held.open();
  await expect(app.status).toHaveText('Complete');

  const other = await context.newPage();
  await other.goto(host.home);
  await app.button('Update to the new version').click();
  await expect(page.getByText('Close your other Tabwright tabs')).toBeVisible();
  await other.close();
  await app.button('Update to the new version').click();
  await expect(page.locator('html')).toHaveAttribute('data-version', 'next');
  expect(await app.exportedFiles()).toEqual(QUICK_FILES);
  host.close();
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
