import { folderWith } from '../test/support/folders.ts';
import { QUICK_FILES } from '../test/support/node-projects.ts';
import { call, program, view, write } from '../test/support/script.ts';
import { ORDINARY_FILES, SECRET_FILES, secretsIn, TOKEN } from '../test/support/secrets.ts';
import { readLink } from '../src/sharing/link.ts';
import { writeRunFile } from '../src/sharing/run-file.ts';
import { expect, test } from './support/app.ts';

test('an import names its secrets, and one that is brought in reaches no request, link or run file', async ({
  app,
  page,
  serve,
}) => {
  const more = write({ 'more.test.js': QUICK_FILES['double.test.js'] });
  const server = await serve(program([call('search_files', { pattern: '.' }), view('src/github.js'), more]));
  const outside: string[] = [];
  page.on('request', (request) => /^https:/.test(request.url()) && outside.push(request.url()));
  await app.prepare(server.url, { window: 100_000 });
  await page
    .getByLabel('Existing folder')
    .setInputFiles(folderWith({ ...QUICK_FILES, ...SECRET_FILES, ...ORDINARY_FILES }));
  const card = page.getByTestId('project');
  await expect(card.getByRole('button', { name: /^Bring/ })).toHaveCount(10);
  await card.getByRole('listitem').filter({ hasText: 'src/github.js' }).getByRole('button').click();
  await expect(card.getByRole('button', { name: /^Bring/ })).toHaveCount(9);
  await app.button('Build').click();
  await expect(app.status).toHaveText(/^Complete/);
  // Nothing asked for WebContainers, where the user's code would have a network.
  expect(outside).toEqual([]);

  const sent = JSON.stringify(server.received);
  expect(sent).toMatch(/header = '\[secret \w+-1]'/);
  const link = await readLink((await app.link('whole replay')).split('#run=')[1]);
  expect([sent, writeRunFile(link), await app.runFile()].flatMap(secretsIn)).toEqual([]);
  expect(secretsIn(JSON.stringify(await app.stored('contents')))).toEqual([TOKEN]);
  expect(await app.exportedFiles()).toMatchObject({
    ...ORDINARY_FILES,
    'src/github.js': SECRET_FILES['src/github.js'],
  });
});
