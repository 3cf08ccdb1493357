import { expect, test } from 'vitest';
import { ARITHMETIC, arithmeticModel, FINDING } from '../../test/support/arithmetic.ts';
import { serve } from '../../test/support/command.ts';
import { newEngine } from '../../test/support/engine.ts';
import { MODEL } from '../../test/support/harness.ts';
import { withJudge as judging } from '../../test/support/judge.ts';
import type { Behaviour } from '../../test/support/model-server.ts';
import { nativeRuntime } from '../../test/support/native-runtime.ts';
import type { ModelScript } from '../../test/support/script.ts';
import { builder, SPEC } from '../../test/support/sums.ts';
import { execute, stagingEnvironment } from '../engine/experiments/execution.ts';
import { Ledger } from '../engine/experiments/ledger.ts';
import { storeNewExperiment } from '../engine/experiments/stored.ts';
import { agentFor, membersOf, withJudge, withModel, type Member } from './agents.ts';
import { cellsOf } from './benchmarks/grid.ts';
import { newBenchmark, type BenchmarkDocument } from './benchmarks/plan.ts';
import { runRowOf } from './benchmarks/table.ts';
import { outcomeReader, readDocument, type ExperimentDocument } from './experiment.ts';
import { DEFAULT_LIMITS } from './job.ts';
import { gridOf } from './libraries/grid.ts';
import type { LibraryDocument } from './libraries/plan.ts';
import { prepare } from './libraries/prepare.ts';
import { tabulate } from './results/tabulate.ts';
import { readTasks } from './tasks/task-folder.ts';

const KNOWS_NO_TYPO: Behaviour = {
  mishap: ({ body }) => body.model === 'typo' && { status: 404, body: { error: { message: 'No such model.' } } },
};

async function setUp(script: ModelScript) {
  const [server, engine] = [await serve(script, KNOWS_NO_TYPO), await newEngine({ runtime: nativeRuntime })];
  const staging = stagingEnvironment(engine);
  const named = (model: string) => ({ ...MODEL, window: 16_000, baseUrl: server.url, model });
  async function begin<Document extends ExperimentDocument>(document: Document) {
    const id = await storeNewExperiment(engine, 'Any', document, staging.staged.contents);
    const ledger = new Ledger(id, engine.stores, outcomeReader(document));
    const experiment = {
      document,
      results: ledger.results,
      run: () => execute(engine, ledger, experiment.document).ended,
      change(role: Member['role'], choice: ReturnType<typeof named>) {
        const member = membersOf(experiment.document).find((each) => each.role === role)!;
        experiment.document = readDocument(withModel(experiment.document, member, choice, ledger.results)) as Document;
      },
    };
    return experiment;
  }
  return { server, staging, named, begin };
}

test('a mistyped implementer or auditor is changed, and findings stay until there are new ones', async () => {
  const { server, staging, named, begin } = await setUp(arithmeticModel(['parseInt']));
  const typo = agentFor(named('typo'), []);
  const choices = {
    tasks: readTasks(new Map(Object.entries(ARITHMETIC)), 'arithmetic').tasks,
    library: null,
    conditions: ['designed' as const],
    designers: [agentFor(named('good'), [])],
    implementers: [typo],
    auditor: typo,
    attempts: 1,
    prompts: { withLibrary: 'Use it.', withoutLibrary: '' },
    trialReplies: 5,
    revises: false,
  };
  const experiment = await begin<LibraryDocument>((await prepare(choices, DEFAULT_LIMITS, staging, () => 0)).document);
  const causes = ({ plan } = experiment.document) =>
    tabulate(plan, gridOf(plan), experiment.results, 0).trials.map(({ audit }) => audit?.failed_tests?.cause);

  expect(await experiment.run()).toMatchObject({ model: { model: 'typo' } });
  experiment.change('implementer', named('good'));
  expect(await experiment.run()).toMatchObject({ model: { model: 'typo' } });
  experiment.change('auditor', named('good'));
  expect(await experiment.run()).toBeNull();
  expect(causes()).toEqual([FINDING.cause, FINDING.cause]);

  experiment.change('auditor', named('typo'));
  expect(await experiment.run()).toMatchObject({ reason: 'error' });
  expect(causes()).toEqual([FINDING.cause, FINDING.cause]);

  expect(() => experiment.change('implementer', named('other'))).toThrow('lose 2 results of good');
  const paid = server.received.length;
  experiment.change('implementer', { ...named('good'), baseUrl: `${server.url}/moved` });
  experiment.change('auditor', named('good'));
  expect([await experiment.run(), server.received.length]).toEqual([null, paid]);
});

test('a benchmark keeps its verdicts through a mistyped judge and a mute one, until another gives its own', async () => {
  let script = builder();
  const { named, begin } = await setUp((asked) => script(asked));
  const good = agentFor(named('good'), []);
  const tasks = [{ name: 'sums', spec: SPEC, domain: 'node' }];
  const experiment = await begin<BenchmarkDocument>(
    newBenchmark({ tasks, problems: [], methods: ['one-shot'], models: [good], seeds: 1, judge: good }, DEFAULT_LIMITS),
  );
  async function rowAfterRunning() {
    await experiment.run();
    return runRowOf(cellsOf(experiment.document.plan)[0], experiment.results);
  }
  expect(await rowAfterRunning()).toMatchObject({ features: 50, isFinished: true });

  experiment.document = withJudge(experiment.document, named('typo'));
  expect(await rowAfterRunning()).toMatchObject({ features: 50, isFinished: false });
  script = judging(script, 'unreadable');
  experiment.change('judge', named('good'));
  expect(await rowAfterRunning()).toMatchObject({ features: 50, isFinished: true });
  script = judging(script, 'double.js:1');
  experiment.document = withJudge(experiment.document, named('good'));
  expect(await rowAfterRunning()).toMatchObject({ features: 100, isFinished: true });
});
