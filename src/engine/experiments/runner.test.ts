import 'fake-indexeddb/auto';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { complete, write } from '../../../test/support/script.ts';
import type { ExperimentLimits, Job } from '../../experiments/job.ts';
import { ModelFault, type FaultKind, type Model } from '../../run/model.ts';
import { tabOpener } from '../../../test/support/engine.ts';
import { openDatabase } from '../../storage/database.ts';
import { IndexedDbExperiments } from '../../storage/experiment-store.ts';
import { IndexedDbStore } from '../../storage/indexed-db-store.ts';
import { ExperimentRunner } from './runner.ts';
import { Ledger } from './ledger.ts';
import { Session } from '../session.ts';
import { MODEL, scriptedModel, SETTINGS } from '../../../test/support/harness.ts';
import { syntax } from '../../../test/support/syntax.ts';
import { toyRuntime } from '../../../test/support/toy-runtime.ts';

/** A reply costs one dollar. */
const model = { ...MODEL, price: { input: 0, cacheRead: 0, cacheWrite: 0, output: 10_000 } };

function job(id: string, changes: Partial<Job> = {}): Job {
  const settings = { ...SETTINGS, model, role: 'implementer', maxReplies: 4, maxCost: null };
  return {
    id,
    model,
    share: 0,
    needs: [],
    begin: () => Promise.resolve({ run: { title: id, spec: `Job ${id}.`, settings, program: ['Go.'], files: [] } }),
    conclude: (state) => Promise.resolve([...state.files.keys()]),
    ...changes,
  };
}

/** Each job takes two replies, but for `endless`. Each execution starts from the database alone, as after a reload. */
async function newExperiment(faultOf: (job: string, request: number) => FaultKind | false = () => false) {
  const database = await openDatabase(randomUUID());
  const stores = { runs: new IndexedDbStore(database), experiments: new IndexedDbExperiments(database) };
  const seen = { asked: [] as string[], atOnce: 0, mostAtOnce: 0 };
  const scripted = scriptedModel(({ system, turns }) =>
    turns.length === 1 || system.includes('endless') ? write({ [`file${turns.length}`]: '' }) : complete(),
  );
  const provider: Model = {
    async ask(request, ...rest) {
      const id = /Job (\w+)/.exec(request.system)![1];
      const fault = faultOf(id, seen.asked.push(id));
      seen.mostAtOnce = Math.max(seen.mostAtOnce, ++seen.atOnce);
      await sleep(20);
      seen.atOnce--;
      if (fault) throw new ModelFault(fault, `A ${fault} fault.`);
      return scripted.ask(request, ...rest);
    },
  };
  async function execute(jobs: Job[], limits: Partial<ExperimentLimits> = {}, pauseAt = Infinity) {
    const ledger = new Ledger('x1', stores, (result) => result);
    await ledger.load(new Set());
    const adapters = {
      tabs: tabOpener()(),
      runtime: toyRuntime(),
      syntax,
      model: () => Promise.resolve(provider),
      refuseKeysIn: () => undefined,
    };
    const runner = new ExperimentRunner(
      ledger,
      { maxCost: null, maxCalls: null, concurrency: 1, ...limits },
      (journal, budget) => new Session(journal, { ...adapters, ...budget }),
    );
    ledger.subscribe(() => ledger.spent.calls >= pauseAt && runner.pause());
    return { interruption: await runner.run(jobs), done: [...ledger.results.keys()].sort(), ledger };
  }
  return { seen, execute, stores, database };
}

const jobs = (ids: string) => Array.from(ids, (id) => job(id));

test('no more run at once than allowed, and a job waits for those it needs', async () => {
  const { seen, execute } = await newExperiment();
  const { interruption, done } = await execute([job('a'), job('z', { needs: ['a'] }), ...jobs('bcdef')], {
    concurrency: 3,
  });
  expect([interruption, done.length, seen.mostAtOnce]).toEqual([null, 7, 3]);
  expect(seen.asked.indexOf('z')).toBeGreaterThan(seen.asked.lastIndexOf('a'));
});

test('one cap holds over all runs and executions, and what was paid for is graded', async () => {
  const { seen, execute } = await newExperiment();
  expect(await execute(jobs('abc'), { maxCost: 3 })).toMatchObject({ interruption: { reason: 'budget' }, done: ['a'] });
  expect(await execute(jobs('abc'), { maxCost: 3 })).toMatchObject({ interruption: { reason: 'budget' }, done: ['a'] });
  expect(await execute(jobs('abc'), { maxCost: 4 })).toMatchObject({
    interruption: { reason: 'budget' },
    done: ['a', 'b'],
  });
  expect((await execute(jobs('abc'))).ledger.spent.cost).toBe(6);
  expect(seen.asked.join('')).toBe('aabbcc');
});

test('runs at once do not take the total past the cap', async () => {
  const { execute } = await newExperiment();
  const { interruption, ledger } = await execute(jobs('abcdef'), { maxCost: 3.5, concurrency: 6 });
  expect([interruption?.reason, ledger.spent.cost]).toEqual(['budget', 3]);
});

test('a pause at any point loses no reply', async () => {
  for (let pauseAt = 0; pauseAt < 6; pauseAt++) {
    const { seen, execute } = await newExperiment();
    expect((await execute(jobs('abc'), { concurrency: 2 }, pauseAt)).interruption?.reason).toBe('paused');
    expect(await execute(jobs('abc'), { concurrency: 2 })).toMatchObject({ interruption: null, done: ['a', 'b', 'c'] });
    expect(seen.asked).toHaveLength(6);
  }
});

test('a provider’s fault gives no result: the job goes on later, and those that need it wait', async () => {
  const { seen, execute } = await newExperiment((id, request) => id === 'a' && request > 1 && request < 6 && 'request');
  const all = [job('a'), job('b'), job('c', { needs: ['a'] })];
  const first = await execute(all);
  expect(first).toMatchObject({ interruption: { reason: 'error' }, done: ['b'] });
  expect(first.ledger.underway.get('a')?.fault).toBe('A request fault.');
  expect((await execute(all)).done).toEqual(['a', 'b', 'c']);
  expect(seen.asked.join('')).toBe('aabbaacc');
});

test('a refused key stops the experiment at once', async () => {
  const { seen, execute } = await newExperiment(() => 'key');
  expect(await execute(jobs('abc'))).toMatchObject({ interruption: { model, needsKey: true }, done: [] });
  expect(seen.asked).toEqual(['a']);
});

test('a model that never finishes is graded as it stands, and a fault in grading costs no reply', async () => {
  const { seen, execute } = await newExperiment();
  expect((await execute([job('endless', { conclude: () => Promise.reject(new Error('No Python.')) })])).done).toEqual(
    [],
  );
  expect((await execute([job('endless')])).ledger.results.get('endless')?.outcome).toHaveLength(4);
  expect(seen.asked).toHaveLength(4);
});

test('an experiment’s runs are not among the user’s, and go with it', async () => {
  const { execute, stores, database } = await newExperiment();
  await execute(jobs('ab'));
  expect([await stores.runs.rows(), await stores.experiments.record('x1').jobs()]).toEqual([[], ['a', 'b']]);
  await stores.experiments.delete('x1');
  expect(await Promise.all([...database.objectStoreNames].map((name) => database.count(name)))).toEqual([
    0, 0, 0, 0, 0, 0,
  ]);
});
