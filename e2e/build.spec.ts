import { gzipSync } from 'node:zlib';
import { expect, KEY, test } from './support/app.ts';
import { gate, lastWords } from '../test/support/model-server.ts';
import { nativeSummary } from './support/native-python.ts';
import { GREETER, GREETER_FILES, SMALL_FILES } from '../test/support/projects.ts';
import { call, inOrder, write } from '../test/support/script.ts';

test('a pasted spec becomes a zip whose tests pass natively', async ({ app, page, serve, baseURL }) => {
  const midFile = gate();
  const server = await serve(GREETER, {
    key: KEY,
    mishap: (_, serial) => serial === 2 && { holdAt: 0.45, until: midFile.until },
  });
  const origins = new Set<string>();
  page.on('request', (request) => /^http/.test(request.url()) && origins.add(new URL(request.url()).origin));
  await app.build(server.url);

  // The stream is held half-way through the first file, so this text can only have come from the draft.
  await expect(app.editor).toContainText('from flask import Flask');
  await expect(page.getByTestId('live-step')).toContainText('Writing app.py');
  expect(await app.stored('contents')).toEqual([]);
  midFile.open();

  await expect(app.status).toHaveText('Complete');
  await expect(page.getByTestId('report')).toContainText('2 passed, 0 failed');
  await expect(page.getByRole('region', { name: 'Metrics' })).toContainText(/Lines of code\s*[1-9]/);
  const files = await app.exportedFiles();
  expect(files).toEqual({ ...GREETER_FILES, 'conftest.py': expect.stringMatching(/^# .*\n$/) });
  expect(await nativeSummary(files)).toMatch(/^2 passed/);
  expect(origins).toEqual(new Set([baseURL!, server.url].map((url) => new URL(url).origin)));

  await page.getByRole('link', { name: 'Runs' }).click();
  await expect(page.getByRole('listitem')).toContainText(/Greeter.*2 of 2 steps.*2 tests passing.*Complete/);
});

test('the Start screen is usable after 100 kB of script, and the rest loads behind it with progress', async ({
  app,
  page,
}) => {
  const scripts: Promise<number>[] = [];
  page.on(
    'response',
    (response) => response.url().endsWith('.js') && scripts.push(response.body().then((body) => gzipSync(body).length)),
  );
  await page.goto('./', { waitUntil: 'networkidle' });
  await app.button('Build').click();
  await expect(app.alert).toHaveText('The spec is empty. Describe what you want built.');
  const bytes = (await Promise.all(scripts)).reduce((sum, size) => sum + size);
  console.log(`Start screen: ${bytes} bytes of gzipped JavaScript`);
  expect(bytes).toBeLessThan(100_000);

  const download = gate();
  await page.route('**/core-wasm*', (route) => download.until.then(() => route.continue()));
  await app.unfold('Examples');
  await app.button('URL shortener').click();
  await expect(page.getByText(/Downloading Python, .* of .* MB/)).toBeVisible();
  await expect(page.getByLabel('Spec')).toHaveValue(/1\. Anyone can submit/);
  download.open();
  await expect(page.getByRole('progressbar')).toBeHidden();
});

test('lint errors are marked, and a failing test leads to its line', async ({ app, page, serve }) => {
  const files = {
    'test_far.py': `${'\n'.repeat(150)}def test_far():\n    assert 1 + 1 == 3\n`,
    'shop.py': 'import json\n\n\ndef total():\n    return json.dump_all(price)\n',
  };
  const server = await serve(inOrder(write(files)), { mishap: (_, serial) => serial === 3 && { stallAt: 0 } });
  await app.build(server.url);
  await expect(page.locator('.squiggly-error')).toHaveCount(2);
  await app.tab('Problems');
  await expect(app.button(/Undefined variable 'price' shop.py:5/)).toBeVisible();

  await app.tab('Tests');
  await app.button(/test_far.*assert \(1 \+ 1\) == 3/).click();
  await expect(page.getByTestId('open-file')).toHaveText('test_far.py');
  await expect(page.locator('.active-line-number')).toHaveText('152');
});

test('a malformed call, a script’s failure, an endless loop and a memory bomb are reported, and the run goes on', async ({
  app,
  page,
  serve,
}) => {
  const files = {
    ...SMALL_FILES,
    'tool.py': 'import sys\nopen("made.txt", "w")\nprint(sys.argv[1:], input(), sys.stdin.read())\n1 / 0\n',
  };
  const steps = [
    write(files),
    call('run_file', { path: 'tool.py', args: ['a b', '-c'], stdin: 'één\ntwo' }),
    call('write_files', '{"files": [{"path": '),
    write({ 'test_bad.py': 'def test_spins():\n    while True:\n        pass\n' }),
    write({
      'test_bad.py': 'def test_eats():\n    hoard = []\n    while True:\n        hoard.append(bytearray(50_000_000))\n',
    }),
    call('delete_files', { paths: ['test_bad.py'] }),
  ];
  const server = await serve(inOrder(...steps));
  await app.setLimit('Check time limit (s)', 8);
  await app.build(server.url);
  await expect(app.status).toHaveText('Complete, with caveats', { timeout: 150_000 });
  expect(lastWords(server)).toMatch(
    /not valid JSON.*Timed out after 8 s while running test_bad.py::test_spins.*test_eats \(line \d\): (MemoryError|Ran out of memory)/s,
  );
  expect(lastWords(server)).toMatch(
    /Exit code 1.\n\['a b', '-c'\] één two\nTraceback.*\n {2}File "tool.py", line 4.*ZeroDivisionError/s,
  );
  await app.tab('Activity');
  await expect(page.getByRole('tabpanel', { name: 'Activity' })).toContainText(
    /Malformed call to write_files.*Timed out after 8 s/,
  );
  // What the script wrote stays out of the store.
  expect(await app.exportedFiles()).toEqual(files);
});
