import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, KEY, test } from './support/app.ts';
import { folderWith } from '../test/support/folders.ts';
import { tabwright } from './support/command.ts';
import { addModel, rowsOf } from './support/experiments.ts';
import { withJudge } from '../test/support/judge.ts';
import { PROBLEM_FILE, PROBLEMS, solver } from '../test/support/problems.ts';
import { QUICK_FILES, testFile } from '../test/support/node-projects.ts';
import { builder, SPEC, WRONG } from '../test/support/sums.ts';

async function bench(manifest: object, files: Record<string, string | Uint8Array>) {
  const [path, out] = [join(folderWith({ ...files, 'b.yaml': JSON.stringify(manifest) }), 'b.yaml'), folderWith()];
  const ended = await tabwright(['bench', path, '--out', out], { TABWRIGHT_API_KEY: KEY });
  return { ...ended, out, result: () => JSON.parse(readFileSync(join(out, 'benchmark.json'), 'utf8')) };
}

const modelAt = (url: string, label = 'scripted') => ({ label, model: 'scripted', base_url: url, window: 8192 });

test('a benchmark runs in the page, takes a judge afterwards, and opens for someone else', async ({
  app,
  page,
  serve,
  stranger,
}) => {
  const server = await serve(builder(QUICK_FILES, WRONG));
  await page.goto('./#/benchmarks/new');
  await page.getByRole('checkbox', { name: 'URL shortener' }).uncheck();
  await page
    .getByLabel('Spec files')
    .setInputFiles({ name: 'sums.md', mimeType: 'text/markdown', buffer: Buffer.from(SPEC) });
  await page.getByLabel('Language of sums').selectOption('node');
  for (const method of await page.getByRole('region', { name: 'Methods' }).getByRole('checkbox').all())
    await method.uncheck();
  await page.getByRole('checkbox', { name: /^One-shot/ }).check();
  await addModel(app, 'model', server.url);
  await page.getByLabel('Seeds').fill('2');
  await page.getByLabel('Runs at once').fill('1');
  await app.button('Start').click();
  await expect(app.status).toHaveText('Complete');
  // One run passes its test and one fails it, and t for one degree of freedom is 12.7.
  expect((await rowsOf(app, 'sums'))[0].slice(5, 7)).toEqual(['0.5\n± 6.35', '0.5\n± 6.35']);

  const mute = await serve(withJudge(builder(), 'double.js:1', 'unreadable'));
  await app.button('Add a judge…').click();
  await app.fillModel(mute.url);
  await app.button('Judge the runs').click();
  await expect.poll(async () => (await rowsOf(app, 'sums'))[0][1]).toBe('100\n± 0\n2 not judged');
  await app.button('Judge again…').click();
  await app.fillModel(server.url);
  await app.button('Judge the runs').click();
  await expect.poll(async () => (await rowsOf(app, 'sums'))[0][1]).toBe('50\n± 0');
  await expect(app.status).toHaveText('Complete');
  expect(server.received).toHaveLength(2 + 4);
  const file = await app.download(() => app.menu('More actions', 'Save with all its runs'));

  const other = await stranger();
  await other.page.goto('./#/benchmarks');
  await other.page
    .getByLabel('Result file')
    .setInputFiles({ name: 'b.zip', mimeType: 'application/zip', buffer: file });
  await other.button(/^One-shot/).click();
  await other.page.getByRole('link', { name: '50' }).first().click();
  await expect(other.page.getByTestId('features')).toContainText('1 of 2 requirements');
});

test('hidden tests are added in the page, outlast a reload, and show what a green run got wrong', async ({
  app,
  page,
  serve,
}) => {
  const server = await serve(builder());
  const tests = testFile(`import { double } from '../double.js';
test('doubles', () => assert.equal(double(3), 6));
test('refuses <b>words</b>', () => assert.throws(() => double('three')));`);
  await page.goto('./#/benchmarks/new');
  await page.getByRole('checkbox', { name: 'URL shortener' }).uncheck();
  await page.getByLabel('Spec files').setInputFiles(join(folderWith({ 'sums.md': SPEC }), 'sums.md'));
  await page.getByLabel('Hidden tests of sums').setInputFiles(join(folderWith({ 'held/a.test.js': tests }), 'held'));
  await expect(page.getByText('Hidden tests: held, 1 file')).toBeVisible();
  await page.reload();
  for (const method of await page.getByRole('region', { name: 'Methods' }).getByRole('checkbox').all())
    await method.uncheck();
  await page.getByRole('checkbox', { name: /^Agent/ }).check();
  await addModel(app, 'model', server.url);
  await expect(page.getByText('held holds no test file for sums, whose kind is Python.')).toBeVisible();
  await page.getByLabel('Language of sums').selectOption('node');
  await page.getByLabel('Seeds').fill('1');
  await app.button('Start').click();
  await expect(app.status).toHaveText('Complete');
  expect((await rowsOf(app, 'sums'))[0].slice(1, 4)).toEqual(['50', '1 green', '1 of 1']);
  await app.button(/^Agent/).click();
  await app.button('1 of 2').click();
  await expect(page.getByRole('dialog')).toContainText('held/a.test.js::refuses <b>words</b>');
});

test('HumanEval is graded on tests that no model sees, and leaving early is no pass', async ({ serve }) => {
  const [right, quits] = [PROBLEMS[1].canonical_solution, '    import os\n    os._exit(0)\n'];
  const server = await serve(solver(PROBLEMS, ({ entry_point: name }) => (name === 'decode' ? right : quits)));
  const manifest = { humaneval: 'p.jsonl.gz', methods: ['one-shot'], seeds: 1, models: [modelAt(server.url)] };
  const { code, stdout, stderr, result } = await bench(manifest, { 'p.jsonl.gz': gzipSync(PROBLEM_FILE) });
  expect(code, stderr).toBe(0);
  expect(stdout).toContain('HumanEval, One-shot, scripted: Pass@1 50;');
  expect(result().runs).toMatchObject([{ passAt1: 0 }, { passAt1: 100, note: null }]);
  expect(JSON.stringify(server.received)).not.toMatch(/8642|held out/);
});
