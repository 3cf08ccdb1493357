import { gunzipSync } from 'node:zlib';
import { strFromU8, unzipSync } from 'fflate';
import { App, expect, KEY } from './support/app.ts';
import { QUICK, QUICK_FILES } from '../test/support/node-projects.ts';
import { test } from './support/quick.ts';
import { call, program, write } from '../test/support/script.ts';

test('the key is in no event, export, URL or sandbox message, even when a server echoes it', async ({
  app,
  page,
  serve,
}) => {
  const seen: string[] = [];
  await page.exposeFunction('overhear', (text: string) => seen.push(text));
  await page.addInitScript(() => {
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (...parameters: [unknown]) {
      Reflect.get(
        window,
        'overhear',
      )?.(JSON.stringify(parameters[0], (_, value) => (value instanceof Map ? [...value] : value)));
      postMessage.apply(this, parameters);
    };
  });
  const urls: string[] = [];
  page.on('request', (request) => urls.push(request.url()));
  const steps = [
    { text: `I see ${KEY}`, ...write({ ...QUICK_FILES, 'leak.txt': KEY }) },
    call('run_file', { path: 'double.js' }),
  ];
  const server = await serve(program(steps), {
    key: KEY,
    mishap: (_, serial) => serial === 1 && { status: 503, body: { error: { message: `No luck for ${KEY}` } } },
  });
  await app.build(server.url);
  await expect(app.status).toHaveText('Complete');
  await page.getByLabel('Follow-up request').fill(`Use my key ${KEY}`);
  await app.button('Send').click();
  await expect(page.getByText('That text holds your model key')).toBeVisible();

  const places = {
    database: [await app.stored('runs'), await app.stored('events'), await app.stored('contents')],
    project: await app.exportedFiles(),
    runFile: Object.values(unzipSync(await app.runFile())).map((bytes) => strFromU8(bytes)),
    link: gunzipSync(Buffer.from((await app.link('whole replay')).split(/#run=\d+\./)[1], 'base64url')).toString(),
    urls: [...urls, page.url()],
    sandbox: seen,
    bodies: server.received.map(({ body }) => body),
    lasting: await page.evaluate(() => ({ ...localStorage })),
  };
  for (const [place, held] of Object.entries(places)) expect(JSON.stringify(held), place).not.toContain(KEY);
  expect(seen.join()).toContain('function double');
  expect(server.received[0].headers.authorization).toBe(`Bearer ${KEY}`);
});

test('a key belongs to one endpoint, lasts for the tab unless remembered, and can be forgotten', async ({
  app,
  page,
  context,
  serve,
}) => {
  const [first, second] = [await serve(QUICK), await serve(QUICK)];
  await app.prepare(first.url);
  const other = new App(await context.newPage());
  await other.page.goto('./#/settings');
  await expect(other.page.getByText('No key is held')).toBeVisible();

  await app.button(/^Model:/).click();
  await page.getByLabel('Base URL').fill(second.url);
  await expect(page.getByLabel('API key')).toHaveValue('');
  await app.button('Test connection').click();
  await expect(app.dialog.getByRole('status')).toContainText('ready to build');
  expect(second.received.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);

  await page.getByLabel('Base URL').fill(first.url);
  await expect(page.getByLabel('API key')).toHaveValue(KEY);
  await page.getByLabel('Remember').check();
  await app.button('Save').click();
  await expect(app.dialog).toBeHidden();
  await other.page.reload();
  await other.button(`Forget the key for ${first.url}`).click();
  await expect.poll(() => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(KEY);
});
