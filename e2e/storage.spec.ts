import { randomBytes } from 'node:crypto';
import { App, expect } from './support/app.ts';
import { gate } from '../test/support/model-server.ts';
import { TWO_PARTS, TWO_PARTS_FILES, QUICK, QUICK_FILES } from '../test/support/node-projects.ts';
import { test } from './support/quick.ts';
import { instructionOf, program, write } from '../test/support/script.ts';

test('a second tab watches live, and takes over when the first is killed', async ({ app, page, context, serve }) => {
  const start = gate();
  const server = await serve(TWO_PARTS, {
    mishap: ({ asked }, serial) =>
      serial === 1 ? { holdAt: 0, until: start.until } : instructionOf(asked) === 2 && { stallAt: 0.9 },
  });
  await app.build(server.url, { key: '' });
  const watcher = new App(await context.newPage());
  await watcher.page.goto(page.url());
  await expect(watcher.page.getByText('Another tab is driving this run')).toBeVisible();
  await expect(watcher.button('Resume')).toBeHidden();
  start.open();
  await expect(watcher.page.getByTestId('open-file')).toHaveText('text.test.js');
  await expect(watcher.editor).toContainText("from 'node:test'");
  const committed = await watcher.stored('events');

  // The process ends with no chance to clean up.
  void (await context.newCDPSession(page)).send('Page.crash').catch(() => undefined);
  await expect(watcher.status).toHaveText('Paused');
  server.behaviour.mishap = undefined;
  await watcher.button('Resume').click();
  await expect(watcher.status).toHaveText('Complete');
  expect((await watcher.stored('events')).slice(0, committed.length)).toEqual(committed);
  expect(await watcher.exportedFiles()).toEqual(TWO_PARTS_FILES);
});

test('of two tabs that resume at once, one drives', async ({ app, page, context, serve }) => {
  const server = await serve(QUICK, { mishap: () => ({ stallAt: 0 }) });
  await app.build(server.url, { key: '' });
  await expect.poll(() => server.received.length).toBe(1);
  await app.button('Stop').click();
  const other = new App(await context.newPage());
  await other.page.goto(page.url());
  server.behaviour.mishap = undefined;
  const buttons = await Promise.all([app, other].map((each) => each.button('Resume').elementHandle()));
  await Promise.all(buttons.map((button) => button!.evaluate((element: HTMLElement) => element.click())));
  for (const each of [app, other]) await expect(each.status).toHaveText('Complete');
  expect(server.received).toHaveLength(1 + 4);
});

test('a full quota pauses the run and offers an export, and nothing is asked for twice', async ({
  app,
  page,
  context,
  serve,
  baseURL,
}) => {
  const large = { 'large.txt': randomBytes(300_000).toString('base64') };
  const server = await serve(program([write(QUICK_FILES), write(large)]));
  const session = await context.newCDPSession(page);
  const origin = new URL(baseURL!).origin;
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 200_000 });
  await app.build(server.url, { window: 1_000_000 });
  await expect(app.alert).toContainText('no room left');
  await expect(app.status).toHaveText('Paused');
  expect(await app.exportedFiles('Export the files')).toEqual(QUICK_FILES);

  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await app.button('Resume').click();
  await expect(app.status).toHaveText('Complete');
  expect(await app.exportedFiles()).toEqual({ ...QUICK_FILES, ...large });
  expect(server.received).toHaveLength(4);
});

test('a run can be renamed, and deleting it frees its files and no other’s', async ({ app, page, serve }) => {
  await page.addInitScript(() => {
    const { persist } = StorageManager.prototype;
    StorageManager.prototype.persist = function () {
      sessionStorage.setItem('asked to persist', 'yes');
      return persist.call(this);
    };
  });
  const server = await serve(QUICK);
  for (const spec of ['First', 'Second']) {
    await app.build(server.url, { spec });
    await expect(app.status).toHaveText('Complete');
  }
  expect(await page.evaluate(() => sessionStorage.getItem('asked to persist'))).toBe('yes');
  const [events, contents] = [await app.stored('events'), await app.stored('contents')];
  await page.getByRole('link', { name: 'Runs' }).click();
  await expect(page.getByTestId('storage')).toContainText(/stores [\d.]+ [kM]B of/);

  await app.menu('Actions for First', 'Rename');
  await page.getByRole('textbox', { name: 'Name' }).fill('<i>Kept</i>');
  await app.button('Rename').click();
  await app.menu('Actions for Second', 'Delete');
  await app.button('Delete').click();
  await expect(page.getByRole('listitem')).toHaveText([/^<i>Kept<\/i>/]);
  expect([(await app.stored('events')).length, (await app.stored('contents')).length]).toEqual([
    events.length / 2,
    contents.length / 2,
  ]);
  await page.getByRole('link', { name: 'Kept' }).click();
  expect(await app.exportedFiles()).toEqual(QUICK_FILES);
});

test('a reload in mid-stream shows the run paused, and one click resumes it', async ({ app, page, serve }) => {
  const server = await serve(TWO_PARTS, { mishap: ({ asked }) => instructionOf(asked) === 2 && { stallAt: 0.9 } });
  await app.build(server.url);
  await expect(page.getByTestId('live-step')).toContainText('Writing text.test.js');
  server.behaviour.mishap = undefined;
  const requestsBefore = server.received.length;

  await page.reload();
  await expect(app.status).toHaveText('Paused');
  expect(server.received).toHaveLength(requestsBefore);
  await app.button('Resume').click();
  await expect(app.status).toHaveText('Complete');
  expect(server.received[requestsBefore].body).toEqual(server.received[requestsBefore - 1].body);
  expect(await app.exportedFiles()).toEqual(TWO_PARTS_FILES);
});
