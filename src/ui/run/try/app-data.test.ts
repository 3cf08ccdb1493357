import { expect, test } from 'vitest';
import { newEngine } from '../../../../test/support/engine.ts';
import { SETTINGS } from '../../../../test/support/harness.ts';
import { IndexedDbCopies } from '../../../storage/copy-store.ts';
import { AppData } from './app-data.ts';
import { AppShelf, MAX_APP_BYTES, type NotKept } from './app-shelf.ts';

const bytes = (...values: number[]) => new Uint8Array(values);
const project = (files: Record<string, string>) => new Map(Object.entries(files));

test('each server starts with what the last one left, unless the project’s own file has changed', async () => {
  const [data, first] = [new AppData(null), project({ 'seed.json': 'a', 'old.txt': 'a' })];
  const { keep } = data.forServer(first, first);
  await keep(new Map([['brief.tmp', bytes(0)]]));
  await keep(new Map(Object.entries({ 'seed.json': bytes(1), 'old.txt': null, 'upload.png': bytes(2) })));
  const second = data.forServer(first, first);
  expect(Object.fromEntries(second.files)).toEqual({ 'seed.json': bytes(1), 'upload.png': bytes(2) });

  await second.keep(new Map([['upload.png', null]]));
  const edited = project({ 'seed.json': 'b', 'old.txt': 'a' });
  expect(Object.fromEntries(data.forServer(edited, edited).files)).toEqual({ 'seed.json': 'b' });
});

test('looking at an earlier step loses nothing that was entered at a later one', async () => {
  const [data, earlier, later] = [new AppData(null), project({}), project({ 'rows.json': '[]' })];
  await data.forServer(later, later).keep(new Map([['rows.json', bytes(1)]]));
  await data.forServer(earlier, earlier).keep(new Map([['rows.json', bytes(2)]]));
  expect(data.forServer(later, later).files.get('rows.json')).toEqual(bytes(1));
});

async function storedRun() {
  const [engine, copies] = [await newEngine(), new IndexedDbCopies(crypto.randomUUID())];
  engine.stores.copies = copies;
  const { id } = (await engine.create({ spec: 'Go.', settings: SETTINGS })).journal;
  async function openTab(unkept?: AppData) {
    const shelf = new AppShelf(id, () => Promise.resolve({ copies, runs: engine.store }));
    const data = unkept ? await unkept.copyTo(shelf) : new AppData(shelf);
    const tab = {
      data,
      notKept: null as NotKept | null,
      rows: () => data.forServer(new Map(), new Map()).files.get('rows.db'),
      write: (content: Uint8Array) => data.forServer(new Map(), new Map()).keep(new Map([['rows.db', content]])),
    };
    data.onSaved = (notKept) => (tab.notKept = notKept);
    await data.load();
    return tab;
  }
  return { openTab, remove: () => engine.delete(id), stored: () => copies.get(id, 'app') };
}

test('cookies, localStorage and files outlast a reload, until they are cleared', async () => {
  const { openTab, stored } = await storedRun();
  const first = await openTab();
  await first.write(bytes(1));
  first.data.profile.cookies.store('user=zoe; Path=/; HttpOnly', '/', 'server');
  first.data.profile.storage = { localStorage: [['theme', 'dark']], sessionStorage: [['step', '2']] };
  await expect.poll(stored).toMatchObject({ localStorage: [['theme', 'dark']] });

  const { data, rows } = await openTab();
  const { cookies, storage } = data.profile;
  expect([rows(), cookies.headerFor('/', 'server'), cookies.headerFor('/', 'script')]).toEqual([
    bytes(1),
    'user=zoe',
    '',
  ]);
  expect(storage).toEqual({ localStorage: [['theme', 'dark']], sessionStorage: [] });
  const { keep } = data.forServer(new Map(), new Map());
  await data.clear();
  await keep(new Map([['late.db', bytes(2)]]));
  expect([rows(), await stored()]).toEqual([undefined, null]);
});

test('what was entered before a run was kept is stored with it, or stays in the tab if it is too large', async () => {
  const unkept = new AppData(null);
  const write = (content: Uint8Array) => unkept.forServer(new Map(), new Map()).keep(new Map([['rows.db', content]]));
  await write(bytes(1));
  unkept.profile.cookies.store('user=zoe', '/', 'server');
  unkept.profile.storage = { localStorage: [['theme', 'dark']], sessionStorage: [] };
  const { openTab } = await storedRun();
  await openTab(unkept);
  const { data, rows } = await openTab();
  expect([rows(), data.profile.cookies.headerFor('/', 'server'), data.profile.storage.localStorage]).toEqual([
    bytes(1),
    'user=zoe',
    [['theme', 'dark']],
  ]);

  await write(new Uint8Array(MAX_APP_BYTES));
  const tab = await (await storedRun()).openTab(unkept);
  expect([tab.notKept?.message, tab.rows()?.length]).toEqual([expect.stringContaining('over 20 MB'), MAX_APP_BYTES]);
});

test('the data goes with its run, and a preview that is still open does not bring it back', async () => {
  const { openTab, remove, stored } = await storedRun();
  const [idle, busy] = [await openTab(), await openTab()];
  await busy.write(bytes(1));
  await remove();
  expect(await stored()).toBeNull();
  await idle.write(bytes(2));
  expect(await stored()).toBeNull();
});

test('data over the limit stays in the tab, which says so', async () => {
  const { openTab } = await storedRun();
  const tab = await openTab();
  await tab.write(bytes(1));
  await tab.write(new Uint8Array(MAX_APP_BYTES));
  await tab.data.load();
  expect([tab.notKept?.message, tab.rows()?.length]).toEqual([expect.stringContaining('over 20 MB'), MAX_APP_BYTES]);
  expect((await openTab()).rows()).toEqual(bytes(1));
  await tab.write(bytes(2));
  expect([tab.notKept, (await openTab()).rows()]).toEqual([null, bytes(2)]);
});

test.each([
  ['this-tab', 3],
  ['other-tab', 2],
] as const)('a tab writes over another’s data only when told to (%s)', async (keep, byte) => {
  const { openTab } = await storedRun();
  const first = await openTab();
  await first.write(bytes(1));
  const second = await openTab();
  // A tab that only looks is in nobody's way.
  await second.write(bytes(1));
  await first.write(bytes(2));
  await second.write(bytes(3));
  expect([first.notKept, second.notKept?.isClash, (await openTab()).rows()]).toEqual([null, true, bytes(2)]);
  await second.data.resolve(keep);
  expect([second.notKept, second.rows(), (await openTab()).rows()]).toEqual([null, bytes(byte), bytes(byte)]);
});
