import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve, tabwright } from '../../test/support/command.ts';
import { filesIn, folderWith, inFolder } from '../../test/support/folders.ts';
import { nativeRuntime } from '../../test/support/native-runtime.ts';
import { testFile } from '../../test/support/node-projects.ts';
import { builder, SPEC } from '../../test/support/sums.ts';

const hidden = (expected: number) => ({
  'double.test.js': testFile(`import { double } from '../double.js';
test('doubles 417', () => assert.equal(double(417), 834));
test('doubles nothing', () => assert.equal(double(0), ${expected}));`),
  'halve.spec.js': testFile(`import { halve } from '../halve.js';
test('halves 418', () => assert.equal(halve(418), 209));
test('halves nothing', () => assert.equal(halve(0), 0));`),
});

async function bench(url: string, tests: Record<string, string> | null, out = folderWith(), task = {}) {
  const manifest = {
    tasks: [{ task: 'sums.md', domain: 'node', ...(tests && { hidden_tests: 'held' }), ...task }],
    methods: ['agent'],
    seeds: 1,
    models: [{ model: 'scripted', base_url: url, window: 8192 }],
  };
  const folder = folderWith({ 'sums.md': SPEC, 'b.yaml': JSON.stringify(manifest), ...inFolder('held', tests ?? {}) });
  const ended = await tabwright(['bench', join(folder, 'b.yaml'), '--out', out], { runtime: nativeRuntime });
  return { ...ended, out, read: () => JSON.parse(filesIn(out)['benchmark.json']) };
}

test('a green run that fails hidden tests is counted, and no model sees them', async () => {
  const server = await serve(builder());
  const { code, stdout, stderr, out, read } = await bench(server.url, hidden(0));
  expect(code, stderr).toBe(0);
  const { runs, means } = read();
  expect(runs).toMatchObject([{ verdict: 'green', calls: 1, hidden: 50, hiddenPassed: 2, hiddenTotal: 4 }]);
  expect(runs[0].hiddenFailures.map(({ id }: never) => id)).toEqual([
    'held/halve.spec.js::halves 418',
    'held/halve.spec.js::halves nothing',
  ]);
  expect(means).toMatchObject([{ hidden: { mean: 50 }, verdicts: { green: 1 }, green: { runs: 1, failingHidden: 1 } }]);
  expect(stdout).toMatch(/Hidden tests % 50;.*Verdicts 1 green; Green, yet failed a hidden test: 1 of 1/);
  expect(filesIn(out)['runs.csv']).toMatch(/modelJudgedFeatures,verdict,hidden,[^]*,green,50,,2,4/);
  expect(JSON.stringify(server.received)).not.toMatch(/doubles 417|halve\.spec|held\//);
});

test('hidden tests are added or mended without building again', async () => {
  const server = await serve(builder());
  const { out, read } = await bench(server.url, null);
  expect(read().runs).toMatchObject([{ verdict: 'green', hidden: null }]);
  const paid = server.received.length;
  expect((await bench(server.url, hidden(1), out)).read().runs).toMatchObject([{ hidden: 25 }]);
  expect((await bench(server.url, hidden(0), out)).read().runs).toMatchObject([{ hidden: 50 }]);
  expect(server.received).toHaveLength(paid);
});

test.each([
  [hidden(0), { domain: 'python' }, 'held holds no test file for sums, whose kind is Python'],
  [hidden(0), { hidden_tests: 'held/halve.spec.js' }, 'Give the folder'],
  [hidden(0), { hidden_tests: 'absent' }, 'absent'],
  [{ ...hidden(0), 'typo.test.js': '\nconst = 1;' }, {}, 'held/typo.test.js, line 2'],
  [{ 'test_a.py': 'def test_a(:\n' }, { domain: 'python' }, 'held/test_a.py, line 1'],
  [{ 'a.test.js': '\0t\0e' }, {}, 'Save it as UTF-8'],
  [{ ...hidden(0), 'data.txt': 'x'.repeat(5e6) }, {}, 'over the limit of 500 files or 5 MB'],
  [{ ...hidden(0), 'prod.env': 'PASSWORD=hunter2hunter2' }, {}, 'held/prod.env would be saved with the benchmark'],
])('hidden tests that cannot be used are refused before any call (%#)', async (tests, task, cause) => {
  const server = await serve(builder());
  expect(await bench(server.url, tests, undefined, task)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
  expect(server.received).toEqual([]);
});
