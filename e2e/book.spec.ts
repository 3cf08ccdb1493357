import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect } from './support/app.ts';
import { test } from './support/quick.ts';
import { bookModel, WRONG } from '../test/support/book.ts';
import { expectValidEpub } from './support/epubcheck.ts';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { tabwright } from './support/command.ts';
import { call, complete, together, write } from '../test/support/script.ts';

const AWKWARD = `
<script>document.title = 'ran'</script><img src="http://127.0.0.1:9/pixel" onerror="document.title = 'ran'">

![A map](http://127.0.0.1:9/map.png), [a trap](javascript:alert(1)), [a page](https://example.com/a?b=1&c=2), [next](03-day.md), &nbsp; &#1; \u0002.

Bake for 20~25 minutes, then 5~10,[^1] ~~never~~ less.[^far]

[^1]: Roughly.
[^far]: In *this* oven.

    Or that one.

| Wind | Swell |
| :--- | ----: |
| 3 < 4 | 😀 |

3. Third
   - [x] done

> A quote.\\
> ---
`;

test('a book is written, mended, read and exported as Markdown and a valid EPUB', async ({ app, page, serve }) => {
  const server = await serve(bookModel(36, AWKWARD));
  await app.setLimit('Most steps', 40);
  await app.prepare(server.url, { window: 8192, spec: 'The Keeper\n\n1. Many days.' });
  await page.getByLabel('Project').selectOption('Book');
  await app.button('Build').click();
  await expect(app.status).toHaveText('Complete');
  expect(JSON.stringify(server.received.map(({ asked }) => asked.turns))).toContain('Chapter 1 says');

  await app.tab('Read');
  await app.button('Next chapter').click();
  const article = page.getByRole('article');
  await expect(article).toContainText("<script>document.title = 'ran'</script>");
  await expect(article.locator('img, script')).toHaveCount(0);
  await expect(article.locator('a')).toHaveText(['http://127.0.0.1:9/pixel', 'a page', '1', '2']);
  await expect(article).toContainText('Bake for 20~25 minutes, then 5~10,1 never less.2');
  await expect(article.locator('del')).toHaveText(['never']);
  await article.locator('sup a').last().click();
  await expect(article.locator(':focus')).toHaveText('2. In this oven. Or that one.');

  const markdown = String(await app.download(() => app.button('Export Markdown').click()));
  expect(markdown.match(/^(# |title).*/gm)).toEqual([
    'title: "The Keeper"',
    ...Array.from({ length: 36 }, (_, index) => `# Day ${index + 1}`),
  ]);
  expect(markdown).not.toContain(WRONG);
  const epub = await app.download(() => app.button('Export EPUB').click());
  expect(strFromU8(unzipSync(epub)['book/chapter-36.xhtml'])).toContain('The cat is black.');
  expect(strFromU8(unzipSync(epub)['book/chapter-2.xhtml'])).toMatch(/20~25.*epub:type="footnote"><p>1. Roughly/s);
  await expectValidEpub(join(folderWith({ 'book.epub': epub }), 'book.epub'));
});

test('the command writes a book and its EPUB', async ({ serve }) => {
  const server = await serve(bookModel(2));
  const scratch = folderWith();
  const [out, epub] = [join(scratch, 'out'), join(scratch, 'book.epub')];
  const flags = ['--base-url', server.url, '--window', '8192', '--domain', 'book', '--epub', epub];
  const { code, stderr } = await tabwright(['build', 'tasks/book/1-lighthouse.md', '--out', out, ...flags]);
  expect(code, stderr).toBe(0);
  expect(Object.keys(filesIn(out)).sort()).toEqual(['chapters/01-day.md', 'chapters/02-day.md', 'outline.md']);
  await expectValidEpub(epub);
});

test('a custom run has the user’s prompts, tools and program, and is shared with them', async ({
  app,
  page,
  serve,
  stranger,
}) => {
  const steps = [call('delete_files', { paths: ['a'] }), together(write({ 'poem.txt': 'Rain.' }), complete())];
  const server = await serve(() => steps.shift()!);
  await app.prepare(server.url, { spec: 'Haiku' });
  await page.getByLabel('Project').selectOption('Custom');
  await page.getByLabel('Prompt for each step').fill('You are a poet.');
  await page.getByLabel('delete_files').uncheck();
  await page.getByLabel('Plan', { exact: true }).selectOption('I write the plan');
  await page.getByLabel('Text of step 1').fill('Write about rain.');
  await page.reload();
  await app.button('Build').click();
  await expect(app.status).toHaveText('Ended');

  const [{ asked }] = server.received;
  expect(asked.system).toMatch(/^You are a poet\./);
  expect(asked.turns[0].text).toContain('Write about rain.');
  expect(asked.tools.join()).not.toMatch(/delete_files|run_/);
  expect(await app.exportedFiles()).toEqual({ 'poem.txt': 'Rain.' });

  const other = await stranger();
  await other.page.goto(await app.link('spec'));
  await other.button(/^Use this spec/).click();
  await expect(other.page.getByLabel('Prompt for each step')).toHaveValue('You are a poet.');
  await expect(other.page.getByLabel('delete_files')).not.toBeChecked();
  await expect(other.page.getByLabel('Text of step 1')).toHaveValue('Write about rain.');
});
