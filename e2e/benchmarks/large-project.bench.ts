// A feature is added to networkx, and to a tenth of it, at a window of 8,192.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { App, expect, test } from '../support/app.ts';
import { execute, folderWith } from '../support/command.ts';
import { startModelServer } from '../support/model-server.ts';
import { NATIVE_PYTHON } from '../support/native-python.ts';
import { call, edit, program, write } from '../support/script.ts';
import { timed } from './statistics.ts';

const TARGET = 'networkx/algorithms/isolate.py';
const OLD = '    "number_of_isolates"]';
const ANCHOR = '@nx._dispatchable\ndef number_of_isolates(G):';
const FEATURE = `def has_isolates(G):\n    """Returns True if any node has no neighbors."""\n    return any(True for _ in isolates(G))\n\n\n`;
const TEST_PATH = 'networkx/algorithms/tests/test_has_isolates.py';
const TEST = `import networkx as nx\n\n\ndef test_has_isolates():\n    assert nx.has_isolates(nx.empty_graph(1))\n    assert not nx.has_isolates(nx.path_graph(2))\n`;
const SEARCHES = ['def number_of_isolates', '(?i)no such words', String.raw`class \w+Isolate\w*\(`, 'import'];

const ADD_FEATURE = program([
  ...SEARCHES.map((pattern) => call('search_files', { pattern })),
  call('view_files', { paths: [TARGET] }),
  edit(TARGET, OLD.trim(), '"number_of_isolates", "has_isolates"]'),
  edit(TARGET, ANCHOR, FEATURE + ANCHOR),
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
  const { code, stderr } = await execute(NATIVE_PYTHON, [
    '-m',
    'pip',
    'download',
    '--no-deps',
    '-d',
    folder,
    'networkx==3.6.1',
  ]);
  expect(code, stderr).toBe(0);
  return unzipSync(readFileSync(join(folder, 'networkx-3.6.1-py3-none-any.whl')));
}

/** Every tenth file, and the least that makes the feature's test run. */
function tenthOf(files: Files): Files {
  const kept = Object.entries(files).filter(
    ([path], index) => index % 10 === 0 && !/tests|__init__|conftest/.test(path),
  );
  return Object.fromEntries(kept);
}

async function importInto(app: App, url: string, files: Files, as: 'zip' | 'folder') {
  await app.prepare(url, { window: 8192, spec: '# Isolates\n\n1. `nx.has_isolates(G)` says whether a graph has any.' });
  const given = as === 'zip' ? join(folderWith({ 'networkx.zip': zipSync(files) }), 'networkx.zip') : folderWith(files);
  return timed(async () => {
    await app.page.getByLabel(`Existing ${as}`).setInputFiles(given);
    await app.page.getByTestId('project').waitFor();
    await app.button('Build').click();
    await app.status.waitFor();
  });
}

test('a feature in a large project', async ({ app, stranger }) => {
  const files = await networkx();
  expect(linesOf(files)).toBeGreaterThan(165_000);
  const times: number[] = [];
  const server = await startModelServer((asked) => (times.push(performance.now()), ADD_FEATURE(asked)));
  const started = performance.now();
  const zipMs = await importInto(app, server.url, files, 'zip');
  await expect(app.status).toHaveText(/Complete/, { timeout: 1_200_000 });
  const seconds = Math.round((performance.now() - started) / 1000);
  await app.page.screenshot({ path: test.info().outputPath('large.png') });

  const exported = unzipSync(await app.download(() => app.button('Export zip').click()));
  const changed = Object.entries(exported)
    .map(([path, bytes]) => [path.slice(path.indexOf('/') + 1), Buffer.from(bytes)] as const)
    .filter(([path, bytes]) => !files[path] || !bytes.equals(files[path]));
  const intended = strFromU8(files[TARGET])
    .replace(OLD.trim(), '"number_of_isolates", "has_isolates"]')
    .replace(ANCHOR, FEATURE + ANCHOR);
  expect(Object.fromEntries(changed.map(([path, bytes]) => [path, String(bytes)]))).toEqual({
    [TARGET]: intended,
    [TEST_PATH]: TEST,
  });
  expect(Object.keys(exported)).toHaveLength(Object.keys(files).length + 1);
  console.log(await app.page.getByTestId('report').innerText());

  // From one request to the next, so each includes storing the reply and the answer.
  const searchMs = SEARCHES.map((_, index) => Math.round(times[index + 2] - times[index + 1]));
  console.log({ lines: linesOf(files), files: Object.keys(files).length, zipMs, searchMs, seconds });
  console.log(server.received.map(({ body }) => JSON.stringify(body).length));
  void [stranger, tenthOf];
  server.close();
});
