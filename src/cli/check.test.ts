import { expect, test } from 'vitest';
import { jsonLines, tabwright } from '../../test/support/command.ts';
import { folderWith } from '../../test/support/folders.ts';
import { toyRuntime } from '../../test/support/toy-runtime.ts';

// The command hands over bytes, which the toy runtime does not decode.
const runtime = () => {
  const toy = toyRuntime();
  const asText = (files: Iterable<[string, unknown]>) =>
    new Map([...files].map(([path, bytes]) => [path, String(Buffer.from(bytes as Uint8Array))]));
  return { ...toy, check: (...[files, ...rest]: Parameters<typeof toy.check>) => toy.check(asText(files), ...rest) };
};
const check = (files: Record<string, string>, ...flags: string[]) =>
  tabwright(['check', folderWith(files), ...flags], { runtime });

test.each([
  ['passing tests', { 'test_a.py': 'pass one' }, 'green', [], [0, 0]],
  ['a caveat', { 'test_a.py': 'pass one', incomplete: '' }, 'caveats', ['not-parsed', 'incomplete'], [0, 1]],
  ['a failing test', { 'test_a.py': 'pass one\nfail two no' }, 'failing', ['failed'], [1, 1]],
  ['a lint error', { 'test_a.py': 'pass one', 'a.py': 'lint' }, 'failing', ['lint'], [1, 1]],
  ['no test', { 'a.py': '' }, 'failing', ['untested'], [1, 1]],
  ['only a skipped test', { 'test_a.py': 'skip one' }, 'failing', ['not-run', 'untested'], [1, 1]],
])('a folder with %s', async (_, files, verdict, kinds, codes) => {
  const [plain, strict] = [await check(files), await check(files, '--strict', '--json')];
  expect([plain.code, strict.code]).toEqual(codes);
  expect(plain.stdout).toMatch(new RegExp(`\\n  verdict: ${verdict}\\n$`));
  expect(jsonLines(strict.stdout)).toMatchObject([{ verdict, findings: kinds.map((kind) => ({ kind })) }]);
});

test('a folder in which no test ran says so', async () => {
  expect((await check({ 'a.py': '' })).stdout).toContain('No test ran');
});

test('a finding gives its place', async () => {
  const { stdout } = await check({ 'test_a.py': 'fail two no' }, '--json');
  expect(JSON.parse(stdout).findings).toContainEqual({
    kind: 'failed',
    severity: 'failure',
    message: expect.stringContaining('test_a.py::two'),
    path: 'test_a.py',
    line: 1,
  });
});
