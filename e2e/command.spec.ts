import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRunFile } from '../src/sharing/run-file.ts';
import { gate } from '../test/support/model-server.ts';
import { program, write } from '../test/support/script.ts';
import { expect, test } from './support/app.ts';
import { BIN, browserWith, tabwright } from './support/command.ts';
import { folderWith } from '../test/support/folders.ts';
import { SMALL_FILES } from '../test/support/projects.ts';
import { QUICK_FILES } from '../test/support/node-projects.ts';

test('serve prints its URL and sends the isolation headers', async () => {
  const child = spawn(process.execPath, [BIN, 'serve', '--port', '0']);
  const url = String(await once(child.stdout, 'data')).trim();
  const [home, outside] = await Promise.all([fetch(url), fetch(`${url}..%2fpackage.json`)]);
  child.kill();
  expect(home.headers.get('cross-origin-opener-policy')).toBe('same-origin');
  expect([home.status, outside.status]).toEqual([200, 404]);
});

test('a folder too large for one message to the browser is checked', async () => {
  const folder = folderWith({ ...QUICK_FILES, '😀.bin': new Uint8Array(90e6) });
  expect(await tabwright(['check', folder])).toMatchObject({ code: 0, stdout: expect.stringContaining('1 passed') });
});

test('check gives a line for each folder, and fails when one of them does', async () => {
  const windows = Object.fromEntries(
    Object.entries(SMALL_FILES).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]),
  );
  const good = folderWith({ ...windows, '.venv/lib/test_other.py': 'broken(' });
  const bad = folderWith({
    ...SMALL_FILES,
    'test_loop.py': 'def test_loop():\n    while True: pass\n',
    'oops.py': 'print(nothing)',
  });
  const untested = folderWith({ 'a.py': '' });
  const { code, stdout } = await tabwright(['check', good, bad, untested, '--json', '--timeout', '5']);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { path: good, tests: { passed: 1, failed: 0, skipped: 0 }, errors: 0, verdict: 'green', findings: [] },
    {
      path: bad,
      tests: { passed: 1, failed: 1, skipped: 0 },
      errors: 1,
      verdict: 'failing',
      findings: expect.arrayContaining([expect.objectContaining({ kind: 'lint', path: 'oops.py', line: 1 })]),
    },
    {
      path: untested,
      tests: { passed: 0, failed: 0, skipped: 0 },
      errors: 0,
      verdict: 'failing',
      findings: [expect.objectContaining({ message: expect.stringContaining('No test ran') })],
    },
  ]);
  expect(code).toBe(1);
});

test('code that kills the sandbox’s process fails its check, and the next check is sound', async () => {
  // It waits for the linter, which shares the process, and which the first folder has started.
  const bomb = `import js, time
def test_heap():
    time.sleep(5)
    hoard = js.Array.new()
    while True:
        hoard.push(js.Array.new(4_000_000).fill(0.5))
`;
  const folders = [SMALL_FILES, { 'test_bomb.py': bomb }, SMALL_FILES].map(folderWith);
  const { code, stdout } = await tabwright(['check', ...folders, '--timeout', '15'], {
    TABWRIGHT_BROWSER: browserWith('--js-flags=--max-old-space-size=256'),
  });
  expect(stdout).toMatch(/^.*1 passed, 0 failed/);
  expect(stdout).toMatch(/0 passed, 1 failed.*while running test_bomb.py::test_heap.*1 passed, 0 failed/s);
  expect(code).toBe(1);
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
  test(`after ${signal}, build saves the run and the patch, and prints its result`, async ({ serve }) => {
    const { until } = gate();
    const server = await serve(program([write({ 'notes.txt': 'kept\n' })]), {
      mishap: (_, serial) => serial === 3 && { holdAt: 0.5, until },
    });
    const folder = folderWith({ 'spec.md': 'Add notes.' });
    const [spec, out, run, patch] = ['spec.md', 'out', 'run.zip', 'a.patch'].map((name) => join(folder, name));
    const places = ['--from', folderWith(QUICK_FILES), '--out', out, '--save-run', run, '--patch', patch];
    const child = spawn(process.execPath, [BIN, 'build', spec, ...places, '--base-url', server.url, '--json'], {
      env: { ...process.env, TABWRIGHT_BROWSER: browserWith() },
      detached: true,
    });
    const stdout = child.stdout.toArray();
    await expect.poll(() => server.received.length).toBe(3);
    // To its whole group, as a terminal sends it.
    process.kill(-child.pid!, signal);
    await once(child, 'close');
    expect(JSON.parse((await stdout).join(''))).toMatchObject({ usage: { calls: expect.any(Number) }, verdict: null });
    expect(readFileSync(patch, 'utf8')).toContain('+kept');
    expect([...(await readRunFile(new Blob([readFileSync(run)])))[0].contents.values()]).toContain('kept\n');
  });
