// Hidden tests in the real runtimes, through `tabwright bench`.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { roles, TILL_SPEC } from '../test/support/examined.ts';
import { filesIn, folderWith, inFolder } from '../test/support/folders.ts';
import { QUICK_FILES } from '../test/support/node-projects.ts';
import { complete, together, write, type ModelScript } from '../test/support/script.ts';
import { expect, KEY, test } from './support/app.ts';
import { tabwright } from './support/command.ts';

const ROOT = 'tasks/benchmarks';
const WRITTEN: Record<string, number> = { 'cheese-cave': 51, 'communal-kiln': 71, 'ditch-water-turns': 78 };

async function bench(url: string, manifest: object, files = {}) {
  const models = [{ base_url: url, model: 'scripted', window: 128_000 }];
  const [folder, out] = [
    folderWith({ ...files, 'bench.yaml': JSON.stringify({ models, seeds: 1, ...manifest }) }),
    folderWith(),
  ];
  const ended = await tabwright(['bench', join(folder, 'bench.yaml'), '--out', out], { TABWRIGHT_API_KEY: KEY });
  expect(ended.code, ended.stderr).toBe(0);
  return JSON.parse(filesIn(out)['benchmark.json']).runs;
}

const writes =
  (files: Record<string, string>): ModelScript =>
  () =>
    together(write(files), complete());

for (const task of readdirSync(ROOT).filter((name) => name !== 'README.md'))
  test(`${task}: its reference passes every hidden test`, async ({ serve }) => {
    const { url } = await serve(writes(filesIn(`${ROOT}/${task}/reference`)));
    const [run] = await bench(url, { tasks: [task], methods: ['one-shot'] });
    expect(run).toMatchObject({ hiddenFailures: [], hidden: 100, hiddenTotal: WRITTEN[task] });
  });

test('a hidden journey is replayed, in any folder', async ({ serve }) => {
  const journey = (text: string) => JSON.stringify({ name: text, steps: [{ action: 'expect', text }] });
  const tests = { 'a.journey.json': journey('Open'), 'more/a.journey.json': journey('Closed') };
  const { url } = await serve(writes({ ...QUICK_FILES, 'index.html': '<h1>Open</h1>' }));
  const manifest = { tasks: [{ task: 'a.md', domain: 'node', hidden_tests: 'held' }], methods: ['one-shot'] };
  const [run] = await bench(url, manifest, { 'a.md': 'A sign.', ...inFolder('held', tests) });
  expect(run).toMatchObject({ hiddenTotal: 2, hiddenFailures: [{ id: 'held/more/a.journey.json::Closed' }] });
});

test('a repair shows in the hidden tests, whose cases and helpers count as they are written', async ({ serve }) => {
  const tests = {
    '__init__.py': '',
    'prices.py': 'LARGE = [60, 40]\n',
    'test_till.py': `import sys
import pytest
from tests.prices import LARGE
from till import total

@pytest.mark.parametrize("price", [1, 2, 3])
def test_small(price):
    assert total([price]) == price

@pytest.mark.skipif(sys.platform == "win32", reason="It runs everywhere else.")
def test_discount():
    assert total(LARGE) == 90
`,
    'test_absent.py':
      'from till import refund\n\ndef test_one():\n    assert refund(1)\n\ndef test_two():\n    assert refund(2)\n',
  };
  const { url } = await serve(roles());
  const manifest = { tasks: [{ task: 'till.md', hidden_tests: 'tests' }], methods: ['l2mac-examined'] };
  const [run] = await bench(url, manifest, { 'till.md': TILL_SPEC, ...inFolder('tests', tests) });
  expect(run).toMatchObject({ verdict: 'green', hiddenTotal: 4, hidden: 50, hiddenUnexamined: 25 });
  expect(run.hiddenFailures).toMatchObject([
    { id: 'tests/test_absent.py::test_one', message: expect.stringContaining('refund') },
    { id: 'tests/test_absent.py::test_two' },
  ]);
});
