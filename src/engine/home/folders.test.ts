// A linked folder, and an update from one that is not.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { serve } from '../../../test/support/command.ts';
import { handleOf } from '../../../test/support/disk-handle.ts';
import { newEngine } from '../../../test/support/engine.ts';
import { filesIn, folderWith } from '../../../test/support/folders.ts';
import { git } from '../../../test/support/git.ts';
import { filesOf, MODEL, SETTINGS } from '../../../test/support/harness.ts';
import { gate, KEY, type Behaviour } from '../../../test/support/model-server.ts';
import { FIRST, NOTES, notesModel } from '../../../test/support/notes.ts';
import { SECRET_FILES } from '../../../test/support/secrets.ts';
import { treeOfHandle } from '../../sharing/handle-folder.ts';
import { editRequirements } from '../requirements.ts';
import { followUp, rollBack, saveFile } from '../steering.ts';
import { exportOf, exportsOf, noteExport, patchSince } from './exported.ts';
import { applyUpdate, planUpdate } from './update.ts';

const WORKFLOW = '.github/workflows/tests.yml';

async function setUp(behaviour?: Behaviour) {
  const [server, engine, folder] = [await serve(notesModel, behaviour), await newEngine(), folderWith()];
  engine.keys.hold(server.url, KEY);
  const session = await engine.create({
    spec: 'Build.',
    settings: { ...SETTINGS, model: { ...MODEL, baseUrl: server.url } },
  });
  function put(files: Record<string, string | null>) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (text === null) rmSync(join(folder, path));
      else writeFileSync(join(folder, path), text);
    }
  }
  const ask = (request: string) => session.steer(followUp(request)).then(() => session.run());
  return {
    server,
    engine,
    session,
    folder,
    put,
    ask,
    link: engine.folderOf(session),
    inRun: () => filesOf(session.journal),
    onDisk: () => filesIn(folder),
  };
}

async function builtInto() {
  const made = await setUp();
  await made.link.link(handleOf(made.folder));
  await made.session.run();
  return made;
}

describe('a linked folder', () => {
  test('gets each step once it is complete, with the spec', async () => {
    const held = gate();
    const { server, session, link, folder, onDisk, inRun } = await setUp({
      mishap: (_, serial) => serial === 5 && { holdAt: 0.5, until: held.until },
    });
    await link.link(handleOf(folder));
    const running = session.run();
    await vi.waitUntil(() => server.received.length === 5, 20_000);
    await link.sync();
    expect([await inRun(), onDisk()]).toMatchObject([NOTES, FIRST]);
    held.open();
    await running;
    expect(onDisk()).toMatchObject({ ...NOTES, 'SPEC.md': 'Build.\n' });
    expect([readdirSync(folder).includes('old'), await inRun()]).toEqual([false, NOTES]);
  });

  test('brings in edits as the user’s own, which a follow-up keeps, and leaves litter and secrets out', async () => {
    const { session, link, put, ask, inRun, onDisk } = await builtInto();
    const mine = { 'src/notes.py': 'MINE = 1\n', 'docs/new.md': 'New.' };
    const litter = {
      'node_modules/a.js': '',
      'app.db': '',
      '.a.py.swp': '',
      '.npmrc': SECRET_FILES['.npmrc'],
      'key.txt': KEY,
      'SPEC.md': 'Mine.',
    };
    put({ ...mine, ...litter, 'test_b.py': null, 'test_a.py': 'pass one\r\n' });
    await ask('Write more.py.');
    expect(await inRun()).toEqual({ ...mine, 'test_a.py': 'pass one\n', 'more.py': 'BY_MODEL = 1\n' });
    expect(onDisk()).toMatchObject({ ...mine, ...litter, 'more.py': 'BY_MODEL = 1\n' });
    expect([...session.journal.state.handEdited]).toContain('src/notes.py');
    expect(link.view?.held.map(({ path }) => path)).toEqual(['.npmrc', 'key.txt']);
  });

  test.each([
    ['folder', 'OUTSIDE = 1\n'],
    ['run', 'INSIDE = 1\n'],
  ] as const)('overwrites neither side of a clash, until the user keeps the %s’s', async (keep, text) => {
    const { session, link, put, inRun, onDisk } = await builtInto();
    put({ 'src/notes.py': 'OUTSIDE = 1\n' });
    await session.steer(saveFile('src/notes.py', 'INSIDE = 1\n'));
    const sides = async () => [(await inRun())['src/notes.py'], onDisk()['src/notes.py'], link.view?.clashes];
    await session.run();
    expect(await sides()).toEqual(['INSIDE = 1\n', 'OUTSIDE = 1\n', ['src/notes.py']]);
    await link.resolve('src/notes.py', keep);
    expect(await sides()).toEqual([text, text, []]);
  });

  test('keeps an edit that is made while the model changes the same file, and one that holds a key', async () => {
    const { server, link, put, ask, onDisk } = await builtInto();
    server.behaviour.mishap = ({ asked }) => void (asked.turns.length > 1 && put({ 'src/notes.py': 'MINE = 1\n' }));
    await ask('Write src/notes.py.');
    expect([onDisk()['src/notes.py'], link.view?.clashes]).toEqual(['MINE = 1\n', ['src/notes.py']]);
    server.behaviour.mishap = undefined;
    put({ 'app.db': 'Data.', 'more.py': KEY });
    await ask('Write more.py.');
    await ask('Write app.db.');
    expect(onDisk()).toMatchObject({ 'app.db': 'Data.', 'more.py': KEY });
  });

  test('keeps the user’s files through a rollback, until they say otherwise', async () => {
    const { session, link, put, onDisk } = await builtInto();
    put({ 'mine.md': 'Mine.', 'test_a.py': 'pass mine\n', '.github/workflows/deploy.yml': '' });
    await link.sync();
    await session.steer(rollBack(2));
    await link.sync();
    expect(onDisk()).toMatchObject({ ...FIRST, 'mine.md': 'Mine.', 'test_a.py': 'pass mine\n' });
    await link.resolve('mine.md', 'folder');
    await link.resolve('test_a.py', 'run');
    expect([link.view?.clashes, onDisk()]).toMatchObject([
      ['.github/workflows/deploy.yml'],
      { ...FIRST, 'mine.md': 'Mine.', [WORKFLOW]: expect.any(String) },
    ]);
  });

  test('gets no typed secret in its spec, and a masked copy takes none from the run', async () => {
    const { session, link, folder, put, ask, inRun, onDisk } = await setUp();
    const [token, other] = ['.npmrc', '.pypirc'].map((name) => /(npm_|pypi-)\w+/.exec(SECRET_FILES[name])![0]);
    await session.run();
    await session.steer(saveFile('conf.py', `T = "${token}"\n`));
    await session.steer(editRequirements([{ text: `It logs in with password = "${other}".` }], []));
    await ask(`Use ${token}.\nWrite more.py.`);
    put({ ...NOTES, 'conf.py': 'T = "[secret removed]"\n' });
    await link.link(handleOf(folder));
    put({ 'conf.py': 'T = "[secret removed]"\nU = 1\n' });
    await link.sync();
    expect([(await inRun())['conf.py'], link.view?.held]).toMatchObject([`T = "${token}"\n`, [{ path: 'conf.py' }]]);
    expect(onDisk()['SPEC.md'].match(/secret removed/g)).toHaveLength(2);
  });

  test('that has lost its files or its permission costs the run nothing', async () => {
    const { session, link, folder, inRun, onDisk } = await setUp();
    const permission = { state: 'prompt' };
    await link.link(handleOf(folder, permission));
    await session.run();
    expect([link.view?.needsPermission, onDisk()]).toEqual([true, {}]);
    await link.askPermission();
    expect(onDisk()).toMatchObject(NOTES);
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
    await link.sync();
    expect([link.view?.trouble, await inRun()]).toEqual([expect.stringContaining('no longer holds'), NOTES]);
  });

  test('may be an earlier copy of the project, and may not be something else', async () => {
    const { session, link, folder, put, inRun, onDisk } = await setUp();
    await session.run();
    await expect(link.link(handleOf(folderWith({ 'taxes.txt': 'Private.' })))).rejects.toThrow(
      'does not hold this project',
    );
    put({ ...FIRST, 'test_a.py': 'pass mine\n' });
    await link.link(handleOf(folder));
    expect([await inRun(), link.view?.clashes]).toEqual([NOTES, ['test_a.py']]);
    expect(onDisk()).toMatchObject({ ...NOTES, 'test_a.py': 'pass mine\n' });
  });
});

test('an update offers what the user has changed, doubts a clash, and the next patch applies', async () => {
  const { engine, session, folder, put, ask, inRun, onDisk } = await setUp();
  const [{ journal }, { copies }] = [session, engine.stores];
  await session.run();
  const copy = await exportOf(journal, journal.state, { form: 'repository', label: 'the repository' });
  await noteExport(copies, journal.id, copy);
  put(Object.fromEntries(copy.extras));
  put({
    ...NOTES,
    '.gitignore': 'mine\n',
    'mine.py': 'M = 1\n',
    'src/notes.py': 'OUTSIDE = 1\n',
    'test_a.py': 'pass one\npass more\n',
  });
  await ask('Write src/notes.py.');

  const update = await planUpdate(journal, treeOfHandle(handleOf(folder)), copies, engine.holdsKey);
  expect(update.offers.map(({ path, doubt }) => [path, doubt])).toEqual([
    ['mine.py', null],
    ['src/notes.py', 'it has changed here too'],
    ['test_a.py', null],
  ]);
  await applyUpdate(session, update, update.offers, copies);
  await ask('Write mine.py.');
  const [since] = await exportsOf(copies, journal.id);
  const patch = await (await patchSince(since, journal, journal.state)).write();
  git(folder, 'apply', join(folderWith({ patch }), 'patch'));
  expect(onDisk()).toEqual({
    ...(await inRun()),
    [WORKFLOW]: expect.any(String),
    '.gitignore': 'mine\n',
    'SPEC.md': expect.stringContaining('Write mine.py.'),
    'mine.py': 'BY_MODEL = 1\n',
    'src/notes.py': 'OUTSIDE = 1\n',
  });
});

test.each(['false', 'true'])(
  'extras saved with CRLF are still patched after an update (autocrlf %s)',
  async (autocrlf) => {
    const { engine, session, folder, put, ask, onDisk } = await setUp();
    const [{ journal }, { copies }] = [session, engine.stores];
    await session.run();
    const copy = await exportOf(journal, journal.state, { form: 'repository', label: 'the repository' });
    await noteExport(copies, journal.id, copy);
    put({ ...NOTES, ...Object.fromEntries(copy.extras.map(([path, text]) => [path, text.replaceAll('\n', '\r\n')])) });
    const update = await planUpdate(journal, treeOfHandle(handleOf(folder)), copies, engine.holdsKey);
    await applyUpdate(session, update, update.offers, copies);

    await ask('Write mine.py.');
    const { paths, write } = await patchSince((await exportsOf(copies, journal.id))[0], journal, journal.state);
    expect(paths).toEqual(['SPEC.md', 'mine.py']);
    git(folder, 'init');
    git(folder, '-c', `core.autocrlf=${autocrlf}`, 'apply', join(folderWith({ patch: await write() }), 'patch'));
    expect(onDisk()['SPEC.md']).toMatch(/^Build\.\r\n[^]*Write mine\.py\.\r\n/);
  },
);
