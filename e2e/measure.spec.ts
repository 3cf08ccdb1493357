import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, KEY, test } from './support/app.ts';
import { folderWith } from '../test/support/folders.ts';
import { tabwright } from './support/command.ts';

// 6 lines, 3 paths, cognitive 3, and 15 tokens of 10 kinds: volume 49.83.
const LONG = `def evens(rows):
    found = []
    for row in rows:
        if row % 2 == 0:
            found.append(row)
    return found
`;
// 2 lines, 1 path, cognitive 0, and 5 tokens of 4 kinds: volume 10.
const SHORT = 'def evens(rows):\n    return filter(is_even, rows)\n';

test('pasted and opened code is compared, line by line', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('./#/measure');
  const [solution, reference] = ['Solution', 'Reference'].map((name) => page.getByRole('region', { name }));
  const score = page.getByRole('status', { name: 'Score' });
  const choose = (side: string, name: string, bytes: Uint8Array) =>
    page.getByLabel(`${side}’s files`).setInputFiles({ name, mimeType: '', buffer: Buffer.from(bytes) });

  await page.evaluate((text) => navigator.clipboard.writeText(text), LONG);
  await solution.locator('.view-lines').click();
  await page.keyboard.press('Control+V');
  await expect(solution.locator('.view-line', { hasText: 'if row' })).toContainText(/cyc\s\+1\s+cog\s\+2/);

  const files = { 'ref/main.py': SHORT, 'ref/vendor.py': LONG, 'ref/tests/a.py': LONG, '__MACOSX/ref/._main.py': '(' };
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
  await choose('Reference', 'Ref.ZIP', zip);
  await expect(score).toHaveText('100.0');
  await expect(reference.getByRole('option')).toHaveText(['main.py', 'vendor.py']);
  await reference.getByRole('combobox').selectOption('vendor.py');
  await reference.getByRole('button', { name: 'Leave this one out' }).click();
  await expect(page.getByRole('row', { name: 'Lines of code' }).getByRole('cell')).toHaveText(['6', '2', '', '0.33']);
  await page.getByLabel('Tests passed').fill('50');
  // A quarter of the mean of 1/3, 1/3, 1/3 and 10/49.83.
  await expect(score).toHaveText('7.5');
  await page.reload();
  await expect(score).toHaveText('7.5');

  await choose('Reference', 'notes.txt', strToU8('x'));
  await expect(page.getByText('That holds no Python')).toBeVisible();
  await expect(score).toHaveText('7.5');

  await choose('Solution', 'broken.py', strToU8('x = 1\ndef ('));
  await expect(solution.getByRole('alert')).toContainText(/broken\.py cannot be formatted.*line 2/);
  await expect(score).toHaveText('0.0');
  await solution.getByRole('button', { name: 'Close the files' }).click();
  await expect(score).toHaveText('7.5');

  // Files that are too large to keep do not cost what was pasted.
  await choose('Reference', 'large.py', strToU8(`# ${'x'.repeat(600_000)}\n${SHORT}`));
  await expect(page.getByText('too large for the browser to keep')).toBeVisible();
  await page.reload();
  await expect(solution.locator('.view-lines')).toContainText('found.append');
});

test('the lab’s drafts store no key, and a backup takes what was typed and no opened file', async ({
  app,
  page,
  serve,
}) => {
  await app.prepare((await serve(() => ({}))).url);
  await page.goto('./#/measure');
  await page.getByLabel('Reference’s files').setInputFiles({ name: 'a.py', mimeType: '', buffer: Buffer.from(SHORT) });
  await expect(page.getByRole('region', { name: 'Reference' })).toContainText('is_even');
  await page.goto('./#/benchmarks/new');
  const title = page.getByLabel('Name', { exact: true });
  await title.fill('Half a title');
  await title.fill(KEY);
  await page.reload();
  await expect(title).toHaveValue('Half a title');

  await page.goto('./#/runs');
  const backup = unzipSync(await app.download(() => app.button('Back up everything').click()));
  const text = Object.values(backup)
    .map((bytes) => strFromU8(bytes))
    .join();
  expect([text.includes('Half a title'), text.includes('is_even')]).toEqual([true, false]);
});

test('the command measures each folder, and goes on past one that it cannot', async () => {
  const reference = folderWith({ 'main.py': SHORT });
  const deep = folderWith({ 'main.py': `x = ${'-'.repeat(200_000)}1` });
  const long = folderWith({ 'main.py': LONG, 'src/lib/a.py': LONG, 'static/page.js': 'x' });
  const { code, stdout } = await tabwright([
    'measure',
    deep,
    long,
    '--reference',
    reference,
    '--exclude',
    'lib',
    '--json',
  ]);
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { path: deep, metrics: null, reason: expect.stringContaining('main.py cannot be formatted'), simplicity: 0 },
    { path: long, metrics: { sloc: 6, cyc_complex: 3, cog_complex: 3 }, simplicity: expect.closeTo(0.3, 3) },
  ]);
  expect(code).toBe(1);

  const typed = await tabwright(['measure', folderWith({ 'a.ts': 'let a: number = b ? 1 : 2' })]);
  expect(typed).toMatchObject({ code: 0, stdout: expect.stringMatching(/typescript, 1 file\n[^]*cyc_complex +1\n/) });
  expect(await tabwright(['measure', long, '--reference', folderWith()])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^error: The reference cannot be measured.*\n$/),
  });
});
