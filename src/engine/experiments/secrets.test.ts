import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { ARITHMETIC, arithmeticModel, tiny } from '../../../test/support/arithmetic.ts';
import { serve } from '../../../test/support/command.ts';
import { allStoresOf, newEngine } from '../../../test/support/engine.ts';
import { MODEL, SETTINGS, storedFiles } from '../../../test/support/harness.ts';
import { nativeRuntime } from '../../../test/support/native-runtime.ts';
import { together, view, type ModelScript } from '../../../test/support/script.ts';
import { builder, SPEC } from '../../../test/support/sums.ts';
import { agentFor } from '../../experiments/agents.ts';
import { judgeRun } from '../../experiments/evaluation/judge.ts';
import { listJobs, outcomeReader, readDocument } from '../../experiments/experiment.ts';
import { DEFAULT_LIMITS } from '../../experiments/job.ts';
import { prepare } from '../../experiments/libraries/prepare.ts';
import { readTasks } from '../../experiments/tasks/task-folder.ts';
import { bundleOf } from '../../run/bundle.ts';
import { listZip } from '../../sharing/chosen-files.ts';
import { ExperimentReader } from '../../sharing/experiment-file.ts';
import { restore } from '../backup/restore.ts';
import { writeBackup } from '../backup/write.ts';
import { execute, stagingEnvironment } from './execution.ts';
import { Judging } from './judging.ts';
import { Ledger } from './ledger.ts';
import { libraryOfRun } from './library-of-run.ts';
import { resultsIn, storeNewExperiment, zipExperiment } from './stored.ts';

const NO_CAP = { maxCost: null, maxCalls: null };
const madeUp = (length: number) =>
  Array.from(randomBytes(length), (byte, at) => ['BCDFG', 'hjkmn', '23579'][at % 3][byte % 5]).join('');
const [TOKEN, TYPED, PASSWORD] = [`ghp_${madeUp(36)}`, `ghp_${madeUp(36)}`, madeUp(18)];
const SECRETS = new RegExp([TOKEN, TYPED, PASSWORD].join('|'));
/** Only the `.env` tells that the second line of `double.js` holds a secret. */
const PROJECT = { '.env': `DB_PASSWORD=${PASSWORD}\n`, 'double.js': `use('${TOKEN}');\nconnect('${PASSWORD}');\n` };

const ignore = () => undefined;
const unpacked = (zip: Uint8Array): string[] =>
  Object.entries(unzipSync(zip)).flatMap(([path, bytes]) =>
    path.endsWith('.zip') ? unpacked(bytes) : path + strFromU8(bytes),
  );
const secretsIn = async (zip: Blob) => [
  ...new Set(
    unpacked(new Uint8Array(await zip.arrayBuffer()))
      .join()
      .match(new RegExp(SECRETS, 'g')),
  ),
];

const READERS = /Hidden tests will run|submit_(verdict|finding)/;

/** Its judges, implementers and auditors first read these files. */
async function setUp(script: ModelScript, ...paths: string[]) {
  const server = await serve((asked) =>
    asked.turns.length === 1 && READERS.test(asked.system + asked.tools.join())
      ? together(...paths.map((path) => view(path)))
      : script(asked),
  );
  const sent = () => server.received.map(({ body }) => JSON.stringify(body)).join('\n');
  return {
    engine: await newEngine({ runtime: nativeRuntime }),
    model: { ...MODEL, window: 16_000, baseUrl: server.url },
    sent,
  };
}

test.each([
  ['were asked for', { withSecrets: Object.keys(PROJECT) }],
  ['an older release imported', {}],
])('a judge neither sends nor stores the secrets that %s', async (_, facts) => {
  const { engine, model, sent } = await setUp(builder(), 'double.js');
  const spec = `${SPEC}3. Sign in with ${TYPED}.\n`;
  const session = await engine.create({ spec, settings: SETTINGS, ...storedFiles(PROJECT), leftOut: [], facts });
  const judging = new Judging(engine, { session, isOwn: true });
  await judging.start('Sums', model, NO_CAP);
  expect(session.journal.state.evaluation.features?.requirements[0].verdict?.implemented).toBe(true);
  expect(sent()).toContain(`connect('[secret`);
  const { events, read } = judging.latest!.journal;
  const { contents } = await bundleOf('', events, read);
  expect(sent() + JSON.stringify([events, [...contents]])).not.toMatch(SECRETS);
});

test('a judge that an older release stored with secrets goes on without sending them', async () => {
  const { engine, model, sent } = await setUp(builder(), '.env', 'double.js');
  const { files, contents } = storedFiles(PROJECT);
  await (await engine.create({ ...judgeRun({ title: 'Sums', spec: SPEC, files }, model, NO_CAP), contents })).run();
  expect(sent()).toContain(`connect('[secret`);
  expect(sent()).not.toMatch(SECRETS);
});

test('neither an implementer nor an auditor is sent a secret among a task’s files, nor does a zip or a backup hold it', async () => {
  const { engine, model, sent } = await setUp(arithmeticModel(['parseInt']), 'deploy.json', 'solution/deploy.json');
  const deploy = `{ "as": "${TOKEN}" }\n`;
  const read = (files: object) => readTasks(new Map(Object.entries({ ...ARITHMETIC, ...files })), 'arithmetic').tasks;
  expect(read({ 'evaluation/double/workspace/deploy.json': deploy })[0].leftOut).toEqual([
    { name: 'double', reason: expect.stringContaining('workspace/deploy.json must stay on your machine') },
  ]);
  // As an earlier release took it.
  const tasks = read({});
  tasks[0].problems[0].starter = new Map([
    ...tasks[0].problems[0].starter,
    ['deploy.json', deploy],
    ['.env', PROJECT['.env']],
  ]);
  tasks[0].brief += `\nSign in with ${TYPED}.\n`;
  const [agent, staging] = [agentFor(model, []), stagingEnvironment(engine)];
  const choices = {
    tasks,
    library: null,
    conditions: ['designed' as const],
    designers: [agent],
    implementers: [agent],
    auditor: agent,
    attempts: 1,
    prompts: { withLibrary: 'Use it.', withoutLibrary: '' },
    trialReplies: 5,
    revises: false,
  };
  const { document } = await prepare(choices, DEFAULT_LIMITS, staging, () => 0);
  const id = await storeNewExperiment(engine, 'Any', document, staging.staged.contents);
  expect(await execute(engine, new Ledger(id, engine.stores, outcomeReader(document)), document).ended).toBeNull();
  for (const role of ['Hidden tests will run', 'submit_finding'])
    expect(sent()).toMatch(new RegExp(`${role}.*\\[secret \\w+-\\d]`));
  expect(sent().replaceAll(TYPED, '')).not.toMatch(SECRETS);

  const stores = allStoresOf(engine);
  const row = (await stores.experiments.row(id))!;
  const whole = (await zipExperiment(stores, row, null)).zip;
  expect(await secretsIn(whole)).toHaveLength(3);
  for (const received of [null, whole]) {
    const { zip, places } = await zipExperiment(stores, { ...row, received }, 'others');
    expect([await secretsIn(zip), places]).toEqual([[], '.env, deploy.json and what you typed']);
    // It still opens whole: each job has its result, and each run its files.
    const reader = await ExperimentReader.open((await listZip(zip)).files);
    const jobs = listJobs(readDocument(reader.head.document)).map((job) => job.id);
    expect((await resultsIn(reader)).map(({ job }) => job).sort()).toEqual(jobs.sort());
    expect(jobs).toEqual(expect.arrayContaining(await reader.jobs()));
    for (const job of await reader.jobs()) await bundleOf('', await reader.events(job), reader.content);
  }

  const backup = await writeBackup(stores, {}, ignore);
  expect([await secretsIn(backup.zip), backup.lacksSecrets]).toEqual([[TYPED], true]);
  const restoreTo = (into: typeof stores, zip: Blob) => restore(into, [new File([zip], 'a.zip')], true, ignore);
  expect(await restoreTo(stores, backup.zip)).toMatchObject({ added: { experiment: 0 }, known: 1 });
  const clean = allStoresOf(await newEngine());
  expect(await restoreTo(clean, backup.zip)).toMatchObject({ added: { experiment: 1 }, failures: backup.index.lacks });
  await restoreTo(clean, (await writeBackup(stores, {}, ignore, true)).zip);
  expect([...(await clean.experiments.contents(id)).values()]).toContain(deploy);
});

test('a library that an earlier release stored goes into a backup without its secrets', async () => {
  const stores = allStoresOf(await newEngine());
  const library = { format: 1, id: 'a1', name: 'tiny', language: 'javascript', requirements: [], problems: [] };
  const stored = { ...library, files: Object.entries(PROJECT) };
  await stores.libraries.save(stored);
  const { zip, index } = await writeBackup(stores, {}, ignore);
  expect([await secretsIn(zip), index.lacks]).toEqual([[], [expect.stringContaining('secrets in .env and double.js')]]);
  const clean = allStoresOf(await newEngine());
  for (const into of [stores, clean]) await restore(into, [new File([zip], 'a.zip')], true, ignore);
  expect(await stores.libraries.all()).toEqual([stored]);
  expect(await clean.libraries.all()).toEqual([
    { ...library, files: [['double.js', "use('[secret removed]');\nconnect('[secret removed]');\n"]] },
  ]);
  expect(await secretsIn((await writeBackup(stores, {}, ignore, true)).zip)).toHaveLength(2);
});

test('an ordinary experiment is taken for no secret', async () => {
  const zip = new Blob([readFileSync('.cache/gallery/validation.experiment.zip')]);
  const { head } = await ExperimentReader.open((await listZip(zip)).files);
  expect(
    (await zipExperiment(allStoresOf(await newEngine()), { ...head, id: 'x1', received: zip }, 'others')).zip,
  ).toBe(zip);
});

test('a run becomes a library only without its secrets', async () => {
  const engine = await newEngine();
  async function libraryWith(more: object) {
    const files = storedFiles({ ...tiny('Number'), '.env': PROJECT['.env'], ...more });
    const { journal } = await engine.create({ spec: SPEC, settings: SETTINGS, ...files, leftOut: [] });
    return libraryOfRun(engine.store, journal.id);
  }
  expect(Object.fromEntries((await libraryWith({})).files)).toEqual(tiny('Number'));
  await expect(libraryWith({ 'db.js': `connect('${PASSWORD}');` })).rejects.toThrow(/^db.js .*secret from .env/);
});
