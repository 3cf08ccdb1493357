import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, KEY, type App } from './support/app.ts';
import { execute } from '../test/support/execute.ts';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { tabwright } from './support/command.ts';
import { manifest, testFile } from '../test/support/node-projects.ts';
import { FAILING_TEST } from '../test/support/node-projects.ts';
import { test } from './support/quick.ts';
import { call, edit, program, view, write } from '../test/support/script.ts';

const LOGO = Uint8Array.of(0x89, 0x50, 0, 0xff, 13, 10, 0xfe);
const SHOP = {
  '.gitignore': 'secrets.env\r\n',
  'package.json': manifest(),
  'price.js': '\uFEFFexport function price(count) {\r\n  return 2 * count;\r\n}',
  'old.test.js': FAILING_TEST,
  'logo.png': LOGO,
};
const NEW_TEST = testFile(
  `import { price } from './price.js';\ntest('has a floor', () => assert.equal(price(-1), 0));`,
);
const CHANGED = {
  ...SHOP,
  'price.js': SHOP['price.js'].replace('  return', '  if (count < 0) return 0;\r\n  return'),
  'price.test.js': NEW_TEST,
};
const ADD_FLOOR = program([
  view('price.js'),
  edit('price.js', 'price(count) {\n', 'price(count) {\n  if (count < 0) return 0;\n'),
  write({ 'price.test.js': NEW_TEST }),
]);

const bytesOf = (files: Record<string, string | Uint8Array>, folder = '') =>
  Object.fromEntries(
    Object.entries(files).map(([path, each]) => [folder + path, typeof each === 'string' ? strToU8(each) : each]),
  );

/** As a file manager does it, which alone gives the page a folder to list. */
async function drop({ page }: App, path: string) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 700, y: 300, data });
}

test('a dropped project is changed, and leaves byte for byte as a zip or a patch', async ({ app, page, serve }) => {
  const server = await serve(ADD_FLOOR);
  await app.prepare(server.url);
  const extras = { 'secrets.env': 'hunter2', 'notes.txt': `My key: ${KEY}`, '.DS_Store': 'x' };
  const folder = folderWith({ ...SHOP, ...extras });
  await drop(app, folder);
  await expect(page.getByTestId('project')).toContainText('5 files');
  await page.getByText('3 left out of the import').click();
  await expect(page.getByRole('list', { name: 'Left out' })).toContainText('secrets.env in .gitignore');
  await drop(app, join(folderWith({ 'Floor.TXT': '\uFEFFFloor\r\n\r\n1. No price is negative.\r\n' }), 'Floor.TXT'));
  await expect(page.getByLabel('Spec')).toHaveValue('Floor\n\n1. No price is negative.');
  await app.button('Build').click();

  await expect(app.status).toHaveText('Complete, with caveats');
  await expect(page.getByTestId('report')).toContainText('1 passed, 1 failed');
  expect(unzipSync(await app.download(() => app.button('Export zip').click()))).toEqual(bytesOf(CHANGED, 'floor/'));
  const patch = join(folderWith({ patch: await app.download(() => app.button('Export patch').click()) }), 'patch');
  expect(await execute('git', ['apply', patch], { cwd: folder })).toMatchObject({ code: 0 });
  expect(filesIn(folder)).toEqual(filesIn(folderWith({ ...CHANGED, ...extras })));
  expect(JSON.stringify([await app.stored('contents'), server.received.map(({ body }) => body)])).not.toMatch(
    new RegExp(`hunter2|${KEY}`),
  );

  await page.goto(await app.link('whole replay'));
  await expect(page.getByTestId('report')).toContainText('1 passed, 1 failed');
  expect(await app.download(() => app.button('Export patch').click())).toEqual(readFileSync(patch));
  await page.goto('./#/runs');
  await expect(page.getByRole('listitem')).toContainText('failures that came with the project');
});

test('a zip is taken as a folder is, and what cannot be taken loses nothing', async ({ app, page }) => {
  const zip = (files: Record<string, Uint8Array>) => ({
    name: 'shop.zip',
    mimeType: 'application/zip',
    buffer: Buffer.from(zipSync(files, { level: 0 })),
  });
  await page.goto('./');
  await page.getByLabel('Spec').fill('Mine.');
  await page.getByLabel('Existing zip').setInputFiles(zip(bytesOf(SHOP, 'shop-main/')));
  await expect(page.getByTestId('project')).toContainText('shop-main: 5 files');

  const many = Object.fromEntries(Array.from({ length: 20_001 }, (_, index) => [`f${index}`, new Uint8Array()]));
  await page.getByLabel('Existing zip').setInputFiles(zip(many));
  await expect(app.alert).toContainText('20,000 files or 200 MB');
  const latin1 = { name: 'spec.txt', mimeType: 'text/plain', buffer: Buffer.from('Café', 'latin1') };
  await page.getByLabel('Text file').setInputFiles(latin1);
  await expect(app.alert).toContainText(/spec\.txt.*UTF-8/);
  await expect(page.getByLabel('Spec')).toHaveValue('Mine.');
  await expect(page.getByTestId('project')).toContainText('shop-main: 5 files');
});

test('build --from holds a Python project to its baseline, and to what a change breaks elsewhere', async ({
  serve,
}) => {
  const project = {
    'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\n',
    'src/shop/__init__.py': '',
    'src/shop/price.py': 'def price(count):\r\n    return 2 * count\r\n',
    'src/shop/cart.py': 'from shop.price import price\n\n\ndef total():\n    return price(1) + missing\n',
    'src/shop/far.py': 'print(also_missing)\n',
    'tests/test_old.py': 'def test_fails():\n    assert False\n',
    'logo.png': LOGO,
  };
  const ownTest = 'from shop import price\n\n\ndef test_rate():\n    assert price.price(1, 3) == 3\n';
  const server = await serve(
    program([
      call('search_files', { pattern: 'def price' }),
      view('src/shop/price.py'),
      edit('src/shop/price.py', '(count):\n    return 2', '(count, rate):\n    return rate'),
      write({ 'tests/test_rate.py': ownTest }),
      call('complete_instruction', { summary: 'Too soon.' }),
      edit('src/shop/price.py', 'rate):', 'rate=2):'),
    ]),
  );
  const [from, scratch] = [folderWith(project), folderWith()];
  const [spec, out, patch] = ['spec.md', 'out', 'change.patch'].map((name) => join(scratch, name));
  writeFileSync(spec, 'Add a rate.');
  const flags = ['--base-url', server.url, '--window', '8192', '--from', from, '--patch', patch, '--json'];
  const { code, stdout, stderr } = await tabwright(['build', spec, '--out', out, ...flags]);
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    tests: { passed: 1, failed: 1 },
    errors: 1,
    baseline: { failed: 1, errors: 1 },
    partial: false,
  });
  expect(server.received.at(-2)!.asked.turns.at(-1)!.text).toMatch(/Not accepted[^]*cart\.py:5.*rate/);
  expect(readFileSync(join(out, 'logo.png'))).toEqual(Buffer.from(LOGO));
  expect(filesIn(out)['src/shop/price.py']).toBe('def price(count, rate=2):\r\n    return rate * count\r\n');
  expect(filesIn(from)).toEqual(filesIn(folderWith(project)));
  await execute('git', ['apply', patch], { cwd: from });
  expect(filesIn(from)).toEqual(filesIn(out));
});
