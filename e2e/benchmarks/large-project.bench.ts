// A feature is added to networkx, and to a tenth of it, at a window of 8,192.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { countTokens } from 'gpt-tokenizer';
import { expect, test, type App } from '../support/app.ts';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';
import { startModelServer } from '../../test/support/model-server.ts';
import { NATIVE_PYTHON } from '../../test/support/native-python.ts';
import { call, edit, program, view, write } from '../../test/support/script.ts';
import { timed } from './statistics.ts';

const TARGET = 'networkx/algorithms/isolate.py';
const ANCHOR = '@nx._dispatchable\ndef number_of_isolates(G):';
const FEATURE = `def has_isolates(G):\n    """Returns True if any node has no neighbors."""\n    return any(True for _ in isolates(G))\n\n\n`;
const EDITS = [
  [ANCHOR, FEATURE + ANCHOR],
  ['"number_of_isolates"]', '"number_of_isolates", "has_isolates"]'],
];
const TEST_PATH = 'networkx/algorithms/tests/test_has_isolates.py';
const TEST = `import networkx as nx


def test_has_isolates():
    G = nx.Graph()
    G.add_node(0)
    assert nx.has_isolates(G)
    G.add_edge(0, 1)
    assert not nx.has_isolates(G)
`;
const SEARCHES = ['def number_of_isolates', '(?i)no such words', String.raw`class \w+Isolate\w*\(`, 'import'];

const ADD_FEATURE = program([
  ...SEARCHES.map((pattern) => call('search_files', { pattern })),
  view(TARGET),
  ...EDITS.map(([old, now]) => edit(TARGET, old, now)),
  write({ [TEST_PATH]: TEST }),
]);

type Files = Record<string, Uint8Array>;
const linesOf = (files: Files) =>
  Object.entries(files).reduce(
    (sum, [path, bytes]) => sum + (path.endsWith('.py') ? strFromU8(bytes).split('\n').length - 1 : 0),
    0,
  );

async function networkx(): Promise<Files> {
  const folder = folderWith();
  const flags = ['--no-deps', '-d', folder];
  const { code, stderr } = await execute(NATIVE_PYTHON, ['-m', 'pip', 'download', ...flags, 'networkx==3.6.1']);
  expect(code, stderr).toBe(0);
  return unzipSync(readFileSync(join(folder, 'networkx-3.6.1-py3-none-any.whl')));
}

const NEEDED = /^networkx\/(exception|convert|classes\/(graph|coreviews|reportviews)|algorithms\/isolate)\.py$/;
const SMALL_INIT = `from networkx.exception import *


def _dispatchable(function=None, **_):
    return function or _dispatchable


def _clear_cache(_):
    pass


from networkx.classes.graph import Graph
from networkx.algorithms.isolate import *
`;

/** What the feature's test needs, and then files from all over, up to a tenth of the lines. */
function tenthOf(files: Files): Files {
  const entries = Object.entries(files);
  const kept: Files = Object.fromEntries(entries.filter(([path]) => NEEDED.test(path)));
  kept['networkx/__init__.py'] = strToU8(SMALL_INIT);
  const most = linesOf(files) / 10;
  for (const [path, bytes] of entries.filter(([path], index) => index % 5 === 0 && !/test|__init__/.test(path)))
    if (linesOf({ ...kept, [path]: bytes }) <= most) kept[path] = bytes;
  return kept;
}

async function addFeature(app: App, files: Files, as: 'zip' | 'folder') {
  const times: number[] = [];
  const server = await startModelServer((asked) => (times.push(performance.now()), ADD_FEATURE(asked)));
  const spec = '# Isolates\n\n1. `nx.has_isolates(G)` says whether a graph has any.';
  await app.prepare(server.url, { window: 8192, spec });
  const given = as === 'zip' ? join(folderWith({ 'networkx.zip': zipSync(files) }), 'networkx.zip') : folderWith(files);
  const importMs = await timed(async () => {
    await app.page.getByLabel(`Existing ${as}`).setInputFiles(given);
    await app.page.getByTestId('project').waitFor();
    await app.button('Build').click();
    await app.status.waitFor();
  });
  const runMs = await timed(() => expect(app.status).toHaveText(/Complete/, { timeout: 1_200_000 }));
  server.close();

  const exported = unzipSync(await app.download(() => app.button('Export zip').click()));
  const changed = Object.entries(exported)
    .map(([path, bytes]) => [path.slice(path.indexOf('/') + 1), Buffer.from(bytes)] as const)
    .filter(([path, bytes]) => !files[path] || !bytes.equals(files[path]));
  expect(Object.fromEntries(changed.map(([path, bytes]) => [path, String(bytes)]))).toEqual({
    [TARGET]: EDITS.reduce((text, [old, now]) => text.replace(old, now), strFromU8(files[TARGET])),
    [TEST_PATH]: TEST,
  });
  expect(Object.keys(exported)).toHaveLength(Object.keys(files).length + 1);

  const requests = server.received.map(({ body }) => countTokens(JSON.stringify(body)));
  const figures = {
    as,
    lines: linesOf(files),
    files: Object.keys(files).length,
    importMs,
    runMs,
    // From one request to the next, so each includes storing the reply and the answer.
    searchMs: SEARCHES.map((_, index) => Math.round(times[index + 2] - times[index + 1])),
    firstRequest: requests[0],
    largestRequest: Math.max(...requests),
    tests: /\d+ passed, \d+ failed/.exec(await app.page.getByTestId('report').innerText())?.[0],
  };
  console.log(figures);
  return figures;
}

test('a feature in a large project', async ({ app, stranger }) => {
  const files = await networkx();
  expect(linesOf(files)).toBeGreaterThan(165_000);
  const tenth = await addFeature(await stranger(), tenthOf(files), 'zip');
  for (const whole of [await addFeature(app, files, 'zip'), await addFeature(await stranger(), files, 'folder')]) {
    expect.soft(whole.importMs).toBeLessThan(10_000);
    expect.soft(Math.max(...whole.searchMs)).toBeLessThan(300);
    expect.soft(whole.largestRequest).toBeLessThanOrEqual(tenth.largestRequest);
  }
});
