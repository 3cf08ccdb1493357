import { lastWords } from '../test/support/model-server.ts';
import { complete, inOrder, view, write } from '../test/support/script.ts';
import { clickAway, expect, test } from './support/app.ts';
import { summaryInCleanEnvironment } from './support/clean-environment.ts';
import { DJANGO_DRAFT, DJANGO_PINS, DJANGO_REST, FASTAPI_SERVICE } from './support/framework-apps.ts';
import { startIndex } from './support/python-index.ts';

test('a FastAPI and SQLite service is built, used in the preview, and passes in a clean environment', async ({
  app,
  page,
  serve,
}) => {
  await app.build((await serve(inOrder(write(FASTAPI_SERVICE)))).url, { window: 32_000 });
  await expect(app.status).toHaveText('Complete');
  const files = await app.exportedFiles();

  await app.tab('Preview');
  const site = page.frameLocator('iframe[title=Preview]').frameLocator('iframe');
  async function open(title: string) {
    await site.locator('summary', { hasText: title }).click();
    const route = site.locator('details', { hasText: title });
    const send = () =>
      route
        .getByRole('button', { name: 'Send' })
        .dblclick()
        .then(() => route.locator('output'));
    return { field: (name: string) => route.getByLabel(name), send };
  }
  await expect(site.getByRole('heading')).toHaveText('Shelf');
  const add = await open('Add Book');
  await expect(await add.send()).toHaveText('Status 201{"id":1}');
  await add.field('Body').fill('{"title": "", "pages": 3}');
  await expect(await add.send()).toContainText(/Status 422.*string_too_short/);
  const cover = await open('Set Cover');
  await cover.field('number').fill('1');
  await cover.field('image').setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer: Buffer.from([0, 255, 13]) });
  await expect(await cover.send()).toHaveText('Status 204');

  expect((await page.getByTestId('preview-log').textContent())!.match(/POST \/books 201/g)).toHaveLength(1);

  await page.getByLabel('Address', { exact: true }).fill('/docs');
  await page.keyboard.press('Enter');
  await expect(site.getByText('needs a CDN')).toBeVisible();
  const read = await open('Read Book');
  await read.field('number').fill('1');
  await expect(await read.send()).toHaveText('Status 200{"title":"text","pages":1,"cover":3}');

  expect(await summaryInCleanEnvironment(files)).toMatch(/^2 passed/);
});

test('a Django app is built, used in the preview with its admin, and passes in a clean environment', async ({
  app,
  page,
  serve,
}) => {
  const index = await startIndex(DJANGO_PINS);
  await page.goto('./#/settings');
  await page.getByLabel('Package index').fill(`${index.origin}/simple/`);
  await app.button('Save index').click();
  const server = await serve(inOrder(write(DJANGO_DRAFT), complete(), view('requirements.txt'), write(DJANGO_REST)));
  await app.build(server.url, { window: 32_000 });
  await expect(app.status).toHaveText('Complete');
  expect(lastWords(server)).toMatch(/no such table: notes_note \(notes\/views\.py:16\).*holds no migration/s);
  const files = await app.exportedFiles();

  await app.tab('Preview');
  const site = page.frameLocator('iframe[title=Preview]').frameLocator('iframe');
  await expect(site.getByRole('heading')).toHaveCSS('color', 'rgb(1, 102, 3)');
  await site.getByLabel('Text').fill('Zoë & co');
  await clickAway(site.getByRole('button', { name: 'Pin' }));
  await expect(site.locator('body')).toContainText(/You wrote 1.*Zoë & co/s);

  await clickAway(site.getByRole('link', { name: 'Admin' }));
  await expect(page.getByTestId('preview-log')).toContainText(
    /migrations to a fresh SQLite database.*Log in as admin/s,
  );
  await site.getByLabel('Username').fill('admin');
  await site.getByLabel('Password').fill('admin');
  await clickAway(site.getByRole('button', { name: 'Log in' }));
  await clickAway(site.locator('.model-note th a').first());
  await clickAway(site.getByRole('link', { name: 'Zoë & co', exact: true }));
  await site.getByLabel('Text').fill('Tea');
  await clickAway(site.getByRole('button', { name: 'Save', exact: true }));
  await expect(site.getByText('was changed successfully')).toContainText('Tea');
  index.close();

  expect(await summaryInCleanEnvironment(files, DJANGO_PINS)).toMatch(/^2 passed/);
});
