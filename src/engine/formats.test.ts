// What users stored with a release must open for good. The samples are never regenerated.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterEach, describe, expect, test, vi } from 'vitest';
import CONTENTS from '../../test/fixtures/contents.json';
import { ARITHMETIC, arithmeticModel } from '../../test/support/arithmetic.ts';
import { serve, tabwright } from '../../test/support/command.ts';
import { newEngine } from '../../test/support/engine.ts';
import { EVENTFUL, EVENTFUL_FILES } from '../../test/support/eventful.ts';
import { filesIn, folderWith, inFolder } from '../../test/support/folders.ts';
import { filesOf } from '../../test/support/harness.ts';
import { nativeRuntime } from '../../test/support/native-runtime.ts';
import { describeSample, restoreDatabase } from '../../test/support/samples.ts';
import { RUN_FORMAT } from '../run/events.ts';
import { apply } from '../run/fold.ts';
import { readLog } from '../run/format.ts';
import { summarise } from '../run/report.ts';
import { findingsOf } from '../run/verdict.ts';
import { readRunFile } from '../sharing/run-file.ts';
import { Journal } from './journal.ts';
import { keepEvaluation } from './steering.ts';

const folderOf = (format: number) => `test/fixtures/format-${format}`;
const FOLDERS = ['gallery', ...Array.from({ length: RUN_FORMAT }, (_, index) => folderOf(index + 1))];

// Each entry of contents.json was made by the code of the format's own time, or of a later release.
test.each(FOLDERS.flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`)))(
  '%s opens with the same files, counts, badge and results',
  async (path) => expect(await describeSample(path)).toEqual(CONTENTS[path]),
);

/** A sample names the port that its model had then. */
function redirectTo(url: string) {
  const { fetch } = globalThis;
  vi.stubGlobal('fetch', (given: string, init: RequestInit) =>
    fetch(String(given).replace(/^http:\/\/127\.0\.0\.1:\d+\/v1/, url), init),
  );
}
afterEach(() => vi.unstubAllGlobals());

async function expectEndsAsItWould(journal: Journal, calls = 11) {
  expect(summarise(journal.state)).toMatchObject({
    verdict: 'caveats',
    tests: { passed: 2, failed: 0 },
    // The model is not warned again of what it was warned before the break.
    usage: { calls },
  });
  expect(findingsOf(journal.state).filter(({ severity }) => severity !== 'note')).toMatchObject([
    { kind: 'untested' },
    { kind: 'dropped', subject: 'spare.test.js::is spare' },
  ]);
  expect(await filesOf(journal)).toEqual(EVENTFUL_FILES);
}

describe.each([3, 4])('unfinished in format %i,', (format) => {
  test('a stored run resumes, and opens again afterwards', async () => {
    redirectTo((await serve(EVENTFUL)).url);
    const database = await restoreDatabase(`${folderOf(format)}/eventful-unfinished.database.json`);
    const engine = await newEngine({ database, runtime: nativeRuntime });
    const [{ id }] = await engine.store.rows();
    const session = (await engine.session(id))!;
    await session.run();
    await expectEndsAsItWould(session.journal);
    expect((await Journal.open(engine.store, id))!.events).toEqual(session.journal.events);
    expect((await engine.store.row(id))!.summary).toEqual(summarise(session.journal.state));
  });

  test('a run file is forked and built to its end', async () => {
    redirectTo((await serve(EVENTFUL)).url);
    const [run] = await readRunFile(new Blob([readFileSync(`${folderOf(format)}/eventful-unfinished.tabwright.zip`)]));
    const [engine, source] = [await newEngine({ runtime: nativeRuntime }), Journal.unstored(run)];
    const settings = { ...source.state.settings, maxCalls: 20 };
    const length = run.events.length;
    const session = await engine.fork(source, { title: 'Fork', length, settings, hint: '', fromReceived: false });
    await session.run();
    // A fork counts its own calls only.
    await expectEndsAsItWould(session.journal, 3);
  });

  test('an experiment’s folder resumes, pays for nothing twice, and opens again afterwards', async () => {
    const server = await serve(arithmeticModel(['Number']));
    redirectTo(server.url);
    const out = folderWith(unzipSync(readFileSync(`${folderOf(format)}/unfinished.experiment.zip`)));
    const [{ choice }] = JSON.parse(filesIn(out)['experiment.json']).document.plan.designers;
    const models = [{ base_url: choice.baseUrl, model: 'scripted', window: 16_000 }];
    const manifest = { tasks: ['arithmetic'], conditions: ['designed'], designers: models, implementers: models };
    const files = { ...inFolder('arithmetic', ARITHMETIC), 'bench.yaml': JSON.stringify({ ...manifest, attempts: 1 }) };
    const args = ['bench', join(folderWith(files), 'bench.yaml'), '--out', out];
    for (const _ of [1, 2]) {
      const { code, stdout, stderr } = await tabwright(args, { runtime: nativeRuntime });
      expect([code, stdout], stderr).toEqual([0, expect.stringContaining('100.0')]);
      // The design's completion, and one reply for each trial.
      expect(server.received).toHaveLength(3);
    }
  });
});

test('what an earlier release’s judge found unmet is a caveat, and fails the run if a judge finds it again', async () => {
  const [run] = await readRunFile(new Blob([readFileSync(`${folderOf(3)}/imported.tabwright.zip`)]));
  const { state } = Journal.unstored(run);
  expect(findingsOf(state)).toContainEqual(expect.objectContaining({ kind: 'to-judge-again', severity: 'caveat' }));
  const { events } = keepEvaluation({ features: state.evaluation.features }, state).prepare(state)!;
  expect(summarise(events.reduce(apply, state)).verdict).toBe('failing');
});

test('a run of a kind that this release lacks is refused by name', async () => {
  const [run] = await readRunFile(new Blob([readFileSync(`${folderOf(3)}/eventful.tabwright.zip`)]));
  const events = JSON.parse(JSON.stringify(run.events).replace('"kind":"node"', '"kind":"cobol"'));
  expect(() => Journal.unstored({ ...run, events })).toThrow(/cobol/);
});

test('a log of many tools and many instructions is upgraded', () => {
  const [{ settings }] = JSON.parse(readFileSync(`${folderOf(1)}/database.json`, 'utf8')).stores[1].values;
  const errand = { prompt: '', maxReplies: 1, tools: Array(150_000).fill('a') };
  const [, planned] = readLog([
    { type: 'started', spec: 'A.', settings: { ...settings, errand } },
    { type: 'planned', by: 'user', instructions: Array(150_000).fill('Do.') },
  ]);
  expect(planned).toHaveProperty('instructions.149999', { id: 150_000, text: 'Do.', role: 'implementer' });
});
