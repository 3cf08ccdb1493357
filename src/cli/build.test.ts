import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve, tabwright } from '../../test/support/command.ts';
import { docx } from '../../test/support/documents.ts';
import { filesIn, folderWith } from '../../test/support/folders.ts';
import { KEY, listen } from '../../test/support/model-server.ts';
import { nativeRuntime } from '../../test/support/native-runtime.ts';
import { FAILING_TEST, QUICK, QUICK_FILES, TWO_PARTS, TWO_PARTS_FILES } from '../../test/support/node-projects.ts';
import { SPEC } from '../../test/support/projects.ts';
import { call, inOrder, program, write } from '../../test/support/script.ts';

const ON_NODE = ['--domain', 'node'];
const specFile = (text: string | Uint8Array = SPEC) => join(folderWith({ 'spec.md': text }), 'spec.md');

async function build(url: string, flags: string[] = [], key = KEY, spec = specFile()) {
  const out = join(folderWith(), 'new');
  const args = ['build', spec, '--out', out, '--base-url', url, '--json', ...flags];
  const result = await tabwright(args, { key, runtime: nativeRuntime });
  return { ...result, report: JSON.parse(result.stdout), files: filesIn(out) };
}

test('build writes the project and nothing else, from a spec as Windows saves it', async () => {
  const server = await serve(TWO_PARTS, { key: KEY });
  const spec = specFile(`\uFEFF${SPEC.replaceAll('\n', '\r\n')}\r\n`);
  const { code, report, files, stderr } = await build(server.url, ON_NODE, KEY, spec);
  expect(report).toMatchObject({
    status: 'complete',
    tests: { passed: 2, failed: 0, skipped: 0 },
    errors: 0,
    droppedTests: [],
    usage: { calls: 7, cost: null },
  });
  expect([code, files]).toEqual([0, TWO_PARTS_FILES]);
  expect(stderr).toContain('Step 2 of 2');
  expect(server.received[0].asked.system).toContain(`<spec>\n${SPEC}\n</spec>`);
});

test('a build that falls short exits 1, and keeps the files so far', async () => {
  const failing = { 'it.test.js': FAILING_TEST };
  const steps = [
    write({ 'gone/a.txt': '' }),
    call('delete_files', { paths: ['gone/a.txt'] }),
    write({ gone: 'a file now', ...failing }),
  ];
  const stuck = await build((await serve(inOrder(...steps))).url, ON_NODE);
  expect(stuck).toMatchObject({ code: 1, report: { status: 'stuck', verdict: null, tests: { failed: 1 } } });
  expect(stuck.files).toEqual({ gone: 'a file now', ...failing });
  const capped = await build((await serve(QUICK)).url, [...ON_NODE, '--max-calls', '2']);
  expect(capped).toMatchObject({ code: 1, report: { status: 'budget', usage: { calls: 2 } }, files: QUICK_FILES });
});

test('a provider’s fault exits 2 with its cause, as plain text', async () => {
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

test('bad usage exits 2 with one line', async () => {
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
    [building(specFile(new Uint8Array(21e6))), 'larger than the limit of 20 MB'],
    [building(specFile(docx(''))), 'The document holds no text'],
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

test('a green build has no finding against it, and passes --strict', async () => {
  const built = await build((await serve(QUICK)).url, [...ON_NODE, '--strict']);
  expect(built).toMatchObject({ code: 0, report: { status: 'complete', verdict: 'green', findings: [] } });
});

test('a caveat is printed, is in the JSON, and fails the build only with --strict', async () => {
  const more = { 'more.test.js': QUICK_FILES['double.test.js'] };
  const drops = program([write({ ...QUICK_FILES, ...more })], [call('delete_files', { paths: ['more.test.js'] })]);
  const { url } = await serve(drops);
  const dropped = { kind: 'dropped', severity: 'caveat', message: expect.stringContaining('more.test.js') };
  const report = {
    status: 'complete',
    verdict: 'caveats',
    droppedTests: ['more.test.js::doubles'],
    findings: [dropped],
  };
  expect(await build(url, ON_NODE)).toMatchObject({ code: 0, report });
  expect(await build(url, [...ON_NODE, '--strict'])).toMatchObject({ code: 1, report });
  const args = ['build', specFile(), '--out', folderWith(), '--base-url', url, ...ON_NODE];
  const { stdout } = await tabwright(args, { runtime: nativeRuntime });
  expect(stdout).toMatch(/^complete: 1 passed.*\ncaveat: .*more\.test\.js.*\n +- assert.*\nverdict: caveats\n/);
});
