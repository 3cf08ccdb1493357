import { readFileSync } from 'node:fs';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { allStoresOf, newEngine } from '../../../test/support/engine.ts';
import { finishedRun } from '../../../test/support/harness.ts';
import { program, write } from '../../../test/support/script.ts';
import { bundleOf, type RunBundle } from '../../run/bundle.ts';
import { RunAdder } from './add-run.ts';
import type { AllStores } from './parts.ts';
import { countBackedUp, restore } from './restore.ts';
import { writeBackup } from './write.ts';

const ignore = () => undefined;
const asFile = (zip: Blob | Uint8Array) => new File([zip], 'backup.zip');
const sample = (name: string) => asFile(readFileSync(`test/fixtures/backups/${name}.zip`));

const { journal } = await finishedRun(program([write({ test_a: 'pass one' })], [write({ test_b: 'pass two' })]));
const runOf = (title: string, length?: number) => bundleOf(title, journal.events.slice(0, length), journal.read);

async function storesWith(runs: Record<string, RunBundle> = {}) {
  const stores = allStoresOf(await newEngine());
  const adder = await RunAdder.open(stores);
  for (const [id, run] of Object.entries(runs))
    await adder.add(run, { id, received: null, createdAt: parseInt(id, 16), updatedAt: 1000 + run.events.length });
  return stores;
}

const backUp = async (stores: AllStores) => asFile((await writeBackup(stores, {}, ignore)).zip);
const runsIn = async ({ runs }: AllStores) =>
  Promise.all((await runs.rows()).map(async (row) => ({ row, events: await runs.events(row.id) })));

test('two backups that overlap, restored together and then again, give each run once, at its latest', async () => {
  const earlier = await storesWith({ a1: await runOf('One', 6), b2: await runOf('Two') });
  // Two builds of one spec may have equal logs.
  const later = await storesWith({ a1: await runOf('One'), b2: await runOf('Two'), c3: await runOf('Two') });
  for (const files of [
    [await backUp(earlier), await backUp(later)],
    [await backUp(later), await backUp(earlier)],
  ]) {
    const clean = await storesWith();
    expect(await restore(clean, files, true, ignore)).toMatchObject({ failures: [] });
    expect(await restore(clean, files, true, ignore)).toMatchObject({ added: { run: 0 }, known: 5 });
    expect(await runsIn(clean)).toEqual(await runsIn(later));
  }
});

test('a run that went another way here is kept beside the backup’s, once', async () => {
  const other = (await finishedRun(program([write({ test_c: 'pass three' })]))).journal;
  const here = await storesWith({ a1: await bundleOf('One', other.events, other.read) });
  const backup = await backUp(await storesWith({ a1: await runOf('One') }));
  await restore(here, [backup], true, ignore);
  await restore(here, [backup], true, ignore);
  expect((await runsIn(here)).map(({ events }) => events)).toEqual(
    expect.arrayContaining([other.events, journal.events]),
  );
  expect(await here.runs.rows()).toHaveLength(2);
});

test('someone else’s backup gives read-only runs and no settings, until the user says that it is theirs', async () => {
  const { zip } = await writeBackup(await storesWith({ a1: await runOf('One') }), { 'tabwright.spec': 'x' }, ignore);
  const here = await storesWith();
  expect((await restore(here, [asFile(zip)], false, ignore)).settings).toEqual({});
  expect(await here.runs.rows()).toMatchObject([{ received: { verified: null } }]);
  expect((await restore(here, [asFile(zip)], true, ignore)).settings).toEqual({ 'tabwright.spec': 'x' });
  expect(await here.runs.rows()).toMatchObject([
    { received: null, createdAt: 0xa1, updatedAt: 1000 + journal.events.length },
  ]);
});

test('what was verified of a received run comes back with it', async () => {
  const proof = { seen: [{ test: 'test_a', mutant: null }], reach: [], mutation: null };
  const received = { verified: { report: journal.state.check!, findings: [], proof } };
  const [there, here] = [await storesWith(), await storesWith()];
  await (await RunAdder.open(there)).add(await runOf('One'), { id: 'a1', received, createdAt: 1, updatedAt: 2 });
  await restore(here, [await backUp(there)], true, ignore);
  expect(await here.runs.rows()).toMatchObject([{ received }]);
});

test('a damaged run is named and costs only itself, and a file that is no zip stores nothing', async () => {
  const backup = await backUp(await storesWith({ a1: await runOf('One'), b2: await runOf('Two') }));
  const entries = unzipSync(new Uint8Array(await backup.arrayBuffer()));
  const here = await storesWith();
  await expect(restore(here, [backup, new File(['x'], 'notes.txt')], true, ignore)).rejects.toThrow(/^notes\.txt/);
  expect(await here.runs.rows()).toEqual([]);
  const damaged = zipSync({ unpacked: { ...entries, 'runs/one-a1.tabwright.zip': strToU8('x') } });
  expect(await restore(here, [asFile(damaged)], true, ignore)).toMatchObject({
    added: { run: 1 },
    failures: [expect.stringContaining('runs/one-a1.tabwright.zip did not come in.')],
  });
});

test('a backup that is cut short anywhere is refused, and is not taken for a run inside it', async () => {
  const backup = await backUp(await storesWith({ a1: await runOf('One'), b2: await runOf('Two') }));
  for (let tenths = 1; tenths < 10; tenths++)
    await expect(countBackedUp([asFile(backup.slice(0, Math.floor((backup.size * tenths) / 10)))])).rejects.toThrow(
      'cut short',
    );
});

test.each([
  ['runs-in-folders', { run: 3, experiment: 0, library: 0 }],
  ['format-1', { run: 2, experiment: 1, library: 1 }],
])('the stored backup %s is restored whole', async (name, added) => {
  expect(await countBackedUp([sample(name)])).toEqual(added);
  const here = await storesWith();
  expect(await restore(here, [sample(name)], true, ignore)).toMatchObject({ added, failures: [] });
  expect(await restore(here, [sample(name)], true, ignore)).toMatchObject({
    added: { run: 0, experiment: 0, library: 0 },
  });
});
