import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, KEY, test } from './support/app.ts';
import { BIN, tabwright } from './support/command.ts';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { listen } from '../test/support/model-server.ts';
import { GREETER, GREETER_FILES, SMALL_FILES, SPEC } from '../test/support/projects.ts';
import { FAILING_TEST, QUICK, QUICK_FILES } from '../test/support/node-projects.ts';
import { call, inOrder, program, write } from '../test/support/script.ts';
import { THOROUGH } from './support/tags.ts';

const ON_NODE = ['--domain', 'node'];
const specFile = (text: string | Uint8Array = SPEC) => join(folderWith({ 'spec.md': text }), 'spec.md');

async function build(url: string, flags: string[] = [], key = KEY, spec = specFile()) {
  const out = join(folderWith(), 'new');
  const result = await tabwright(['build', spec, '--out', out, '--base-url', url, '--json', ...flags], {
    TABWRIGHT_API_KEY: key,
  });
  return { ...result, report: JSON.parse(result.stdout), files: filesIn(out) };
}

test('serve prints its URL and sends the isolation headers', async () => {
  const child = spawn(process.execPath, [BIN, 'serve', '--port', '0']);
  const url = String(await once(child.stdout, 'data')).trim();
  const [home, outside] = await Promise.all([fetch(url), fetch(`${url}..%2fpackage.json`)]);
  child.kill();
  expect(home.headers.get('cross-origin-opener-policy')).toBe('same-origin');
  expect([home.status, outside.status]).toEqual([200, 404]);
});

test('build writes the project and nothing else, from a spec as Windows saves it', async ({ serve }) => {
  const server = await serve(GREETER, { key: KEY });
  const { code, report, files, stderr } = await build(
    server.url,
    [],
    KEY,
    specFile(`\uFEFF${SPEC.replaceAll('\n', '\r\n')}\r\n`),
  );
  expect(report).toMatchObject({
    status: 'complete',
    tests: { passed: 2, failed: 0, skipped: 0 },
    errors: 0,
    droppedTests: [],
    usage: { calls: 7, cost: null },
  });
  expect([code, files]).toEqual([0, GREETER_FILES]);
  expect(stderr).toContain('Instruction 2 of 2');
  expect(server.received[0].asked.system).toContain(`<spec>\n${SPEC}\n</spec>`);
});

test('a build that falls short exits 1, and keeps the files so far', async ({ serve }) => {
  const failing = { 'it.test.js': FAILING_TEST };
  const steps = [
    write({ 'gone/a.txt': '' }),
    call('delete_files', { paths: ['gone/a.txt'] }),
    write({ gone: 'a file now', ...failing }),
  ];
  const stuck = await build((await serve(inOrder(...steps))).url, ON_NODE);
  expect(stuck).toMatchObject({ code: 1, report: { status: 'stuck', tests: { failed: 1 } } });
  expect(stuck.files).toEqual({ gone: 'a file now', ...failing });
  const capped = await build((await serve(QUICK)).url, [...ON_NODE, '--max-calls', '2']);
  expect(capped).toMatchObject({ code: 1, report: { status: 'budget', usage: { calls: 2 } }, files: QUICK_FILES });
});

test('a provider’s fault exits 2 with its cause, as plain text', async ({ serve }) => {
  const refused = await build(
    (await serve(QUICK, { key: KEY })).url,
    [...ON_NODE, '--model', 'scripted'],
    'sk-wrong-key',
  );
  expect(refused).toMatchObject({
    code: 2,
    report: { status: 'error' },
    stderr: expect.stringMatching(/\nerror: .* refused the key .*\n$/),
  });
  const shouting = await build((await serve(program([{ text: '\u001b[2J\u001b]0;title\u0007' }]))).url, [
    ...ON_NODE,
    '--max-calls',
    '2',
  ]);
  expect(shouting.stderr).toContain('[2J');
  expect(shouting.stderr).not.toContain('\u001b');
});

test('bad usage exits 2 with one line', THOROUGH, async () => {
  const { origin, close } = await listen(() => undefined);
  close();
  const building = (spec: string, ...flags: string[]) => [
    'build',
    spec,
    '--out',
    folderWith(),
    '--base-url',
    `${origin}/v1`,
    ...flags,
  ];
  const cases: [string[], string][] = [
    [building(specFile(' \r\n')), 'The spec is empty'],
    [building(specFile(Buffer.from(SPEC, 'utf16le'))), 'not UTF-8'],
    [building('nowhere.md'), 'does not exist'],
    [building(specFile()), 'cannot be reached'],
    [building(specFile(), '--out', folderWith({ kept: '' })), 'is not empty'],
    [building(specFile(), '--window', 'big'), 'whole number'],
    [building(specFile(), '--base-url', 'localhost:80'), 'must start with'],
    [building(specFile(), '--api-key', 'x'), 'unknown option'],
    [['check', 'nowhere'], 'does not exist'],
  ];
  for (const [args, cause] of cases) {
    const { code, stdout, stderr } = await tabwright(args);
    expect({ code, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
      code: 2,
      stdout: '',
      lines: [expect.stringContaining(cause)],
    });
  }
});

test('a folder too large for one message to the browser is checked', THOROUGH, async () => {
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
  const { code, stdout } = await tabwright(['check', good, bad, '--json', '--timeout', '5']);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { path: good, tests: { passed: 1, failed: 0, skipped: 0 }, errors: 0 },
    { path: bad, tests: { passed: 1, failed: 1, skipped: 0 }, errors: 1 },
  ]);
  expect(code).toBe(1);
});

test('check passes only when tests ran and passed', THOROUGH, async () => {
  expect((await tabwright(['check', folderWith(SMALL_FILES)])).code).toBe(0);
  expect(await tabwright(['check', folderWith({ 'a.py': '' })])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('No test ran'),
  });
});

test('code that kills the sandbox’s process fails its check, and the next check is sound', THOROUGH, async () => {
  const bomb =
    'import js\ndef test_heap():\n    hoard = js.Array.new()\n    while True:\n        hoard.push(js.Array.new(4_000_000).fill(0.5))\n';
  const { code, stdout } = await tabwright([
    'check',
    folderWith({ 'test_bomb.py': bomb }),
    folderWith(SMALL_FILES),
    '--timeout',
    '25',
  ]);
  expect(stdout).toMatch(/0 passed, 1 failed.*while running test_bomb.py::test_heap.*1 passed, 0 failed/s);
  expect(code).toBe(1);
});
