// No secret of an imported project leaves the machine, by any way out.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve, tabwright } from '../../test/support/command.ts';
import { allStoresOf, newEngine } from '../../test/support/engine.ts';
import { filesIn, folderWith } from '../../test/support/folders.ts';
import { filesOf, MODEL, SETTINGS, storedFiles } from '../../test/support/harness.ts';
import { call, edit, program, together, view, write, type ModelScript } from '../../test/support/script.ts';
import { ORDINARY_FILES, SECRET_FILES, secretsIn, TOKEN } from '../../test/support/secrets.ts';
import { toyRuntime } from '../../test/support/toy-runtime.ts';
import { judgeRun } from '../experiments/evaluation/judge.ts';
import { bundleOf } from '../run/bundle.ts';
import { fold } from '../run/fold.ts';
import { summarise } from '../run/report.ts';
import { atDepth } from '../sharing/depth.ts';
import { readLink, writeLink } from '../sharing/link.ts';
import { readRunFile, writeRunFile } from '../sharing/run-file.ts';
import { restore } from './backup/restore.ts';
import { writeBackup } from './backup/write.ts';
import { exportAs } from './exports.ts';
import type { Journal, NewRun } from './journal.ts';
import { runtimeChoiceOf } from './runtime-chooser.ts';
import { hint, saveFile } from './steering.ts';

const PROJECT = { ...SECRET_FILES, ...ORDINARY_FILES, 'app.py': 'x = 1\n' };
const PATHS = Object.keys(SECRET_FILES);
const NOSY = program([
  call('search_files', { pattern: '.' }),
  ...PATHS.map((path) => together(view(path), call('search_files', { pattern: '.', path }))),
  edit('src/github.js', "'repos'", "'issues'"),
  write({ test_a: 'pass one' }),
]);

async function fromTheCommand(...flags: string[]) {
  const [server, saved, out] = [await serve(NOSY), folderWith({ 'spec.md': 'Change it.' }), folderWith()];
  const [run, patch] = [join(saved, 'run.zip'), join(saved, 'a.patch')];
  const given = ['--from', folderWith(PROJECT), '--out', out, '--save-run', run, '--patch', patch, ...flags];
  const model = ['--base-url', server.url, '--window', '200000', '--domain', 'python'];
  const { stdout, stderr } = await tabwright(['build', join(saved, 'spec.md'), ...given, ...model]);
  expect(stdout).toMatch(/^complete: 1 passed/);
  const sent = JSON.stringify(server.received);
  return { sent, stderr, printed: stdout + stderr, run: readFileSync(run), patch: readFileSync(patch), out };
}

test('an import leaves out ten kinds of secret and names them, and brings in ten ordinary files', async () => {
  const { sent, stderr, printed, run, patch, out } = await fromTheCommand();
  expect([sent, printed, run, patch, JSON.stringify(filesIn(out))].flatMap(secretsIn)).toEqual([]);
  expect(filesIn(out)).toMatchObject(ORDINARY_FILES);
  expect([...stderr.matchAll(/left out (\S+): /g)].map(([, path]) => path)).toEqual(PATHS.toSorted());
  expect(sent).toContain('POSTGRES_PASSWORD');
});

test('secrets that the user asks for are whole on disk, and masked for the provider and in the run file', async () => {
  const { sent, printed, run, out } = await fromTheCommand(...PATHS.flatMap((path) => ['--include-secret', path]));
  expect([sent, printed, run].flatMap(secretsIn)).toEqual([]);
  expect(sent).toMatch(/export const header = '\[secret \w+-\d+]'/);
  const edited = SECRET_FILES['src/github.js'].replace('repos', 'issues');
  expect(filesIn(out)).toMatchObject({ ...SECRET_FILES, 'src/github.js': edited });
  expect(summarise(fold((await readRunFile(new Blob([run])))[0].events)).tests.passed).toBe(1);
});

async function onTheEngine(script: ModelScript, run: Partial<NewRun>) {
  const [engine, server] = [await newEngine({ runtime: toyRuntime }), await serve(script)];
  const model = { ...MODEL, baseUrl: server.url, window: 200_000 };
  const session = await engine.create({ spec: 'Change it.', settings: { ...SETTINGS, model }, ...run });
  return { engine, session, journal: session.journal, sent: () => JSON.stringify(server.received) };
}

async function sharedFormsOf(journal: Journal) {
  const { fromOthers } = await journal.secrets();
  const source = { title: 'A run', events: journal.events, state: journal.state, read: journal.read };
  const forms = [];
  for (const depth of ['spec', 'files', 'replay'] as const) {
    const link = await writeLink(fromOthers.fromRun(await atDepth(depth, source)));
    forms.push(writeRunFile(await readLink(link.slice('#run='.length))));
  }
  return forms;
}

test('a run that was stored with its secrets gives them to no request, link, zip, patch or backup', async () => {
  const { engine, session, journal, sent } = await onTheEngine(NOSY, { ...storedFiles(PROJECT), leftOut: [] });
  await session.run();
  expect(summarise(journal.state).status).toBe('complete');
  const stored = writeRunFile(await bundleOf('A run', journal.events, journal.read));
  expect(secretsIn(stored)).toContain(TOKEN);

  const { files, contents } = storedFiles(PROJECT);
  // A judge of that time had a whole copy of the project.
  const limits = { maxCost: null, maxCalls: null };
  await engine.create({ ...judgeRun({ title: 'A run', spec: 'Go.', files }, MODEL, limits), contents });

  const { fromCopies } = await journal.secrets();
  const backup = await writeBackup(allStoresOf(engine), {}, () => undefined);
  const ways = [
    sent(),
    ...(await sharedFormsOf(journal)),
    await exportAs('zip', journal, fromCopies),
    await exportAs('patch', journal, fromCopies),
    new Uint8Array(await backup.zip.arrayBuffer()),
  ];
  expect(ways.map(secretsIn)).toEqual(ways.map(() => []));
  expect(backup.index.lacks).toEqual(Array(2).fill(expect.stringContaining('without the secrets in .')));

  const clean = allStoresOf(await newEngine());
  const restored = await restore(clean, [new File([backup.zip], 'a.zip')], true, () => undefined);
  expect(restored.failures).toEqual(backup.index.lacks);
  const whole = await writeBackup(allStoresOf(engine), {}, () => undefined, true);
  expect(secretsIn(new Uint8Array(await whole.zip.arrayBuffer()))).toContain(TOKEN);
});

test('a model that rewrites a file around a masked secret does not lose it', async () => {
  const rewritten = (secret: string) => `export const api = 'issues';\nexport const header = '${secret}';\n`;
  const script: ModelScript = (asked) => {
    const [standIn = ''] = /\[secret \w+-1]/.exec(JSON.stringify(asked.turns)) ?? [];
    const files = { 'src/github.js': rewritten(standIn), 'notes.md': '[secret 1]', test_a: 'pass a' };
    return program([view('src/github.js'), write(files)])(asked);
  };
  const from = storedFiles({ 'src/github.js': SECRET_FILES['src/github.js'] });
  const { session, journal, sent } = await onTheEngine(script, { ...from, leftOut: [] });
  await session.run();
  expect(await filesOf(journal)).toMatchObject({ 'src/github.js': rewritten(TOKEN), 'notes.md': '[secret 1]' });
  expect(secretsIn(sent())).toEqual([]);
});

test('a secret saved in the editor stays out of requests and links, and in the user’s own zip', async () => {
  const { session, journal, sent } = await onTheEngine(program([view('.env'), write({ test_a: 'pass a' })]), {});
  await session.steer(saveFile('.env', SECRET_FILES['.env']));
  await session.run();
  expect(sent()).toContain('DEBUG=true');
  expect([sent(), ...(await sharedFormsOf(journal))].flatMap(secretsIn)).toEqual([]);
  expect(secretsIn(await exportAs('zip', journal, (await journal.secrets()).fromCopies))).toHaveLength(2);
});

test('a token typed for the model reaches it, and no link', async () => {
  const { session, journal, sent } = await onTheEngine(program([write({ test_a: `pass a ${TOKEN}` })]), {});
  await session.steer(hint(`Use the token ${TOKEN}.`));
  await session.run();
  expect(secretsIn(sent())).toEqual([TOKEN]);
  expect((await sharedFormsOf(journal)).flatMap(secretsIn)).toEqual([]);
});

test('an imported Node project stays in the sandbox, and a new one need not', async () => {
  const [engine, settings] = [await newEngine(), { ...SETTINGS, kind: 'node' }];
  const imported = await engine.create({ spec: 'Go.', settings, ...storedFiles({ 'a.js': '' }), leftOut: [] });
  const fresh = await engine.create({ spec: 'Go.', settings });
  expect([imported, fresh].map(({ journal }) => runtimeChoiceOf(journal.state).embeddedOnly)).toEqual([true, false]);
});
