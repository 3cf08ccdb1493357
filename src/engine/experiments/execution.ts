// Where experiments meet the engine.
import { benchmarkJobs } from '../../experiments/benchmarks/jobs.ts';
import type { ExperimentDocument } from '../../experiments/experiment.ts';
import type { GradingEnvironment } from '../../experiments/environment.ts';
import { libraryJobs } from '../../experiments/libraries/jobs.ts';
import type { StagingEnvironment } from '../../experiments/tasks/admission.ts';
import { StagedContents } from '../../experiments/tree.ts';
import type { ReadContent } from '../../run/contents.ts';
import { ExperimentRunner, type Interruption } from './runner.ts';
import type { Ledger } from './ledger.ts';
import type { Engine } from '../engine.ts';

function gradingEnvironment(engine: Engine, read: ReadContent, signal: AbortSignal): GradingEnvironment {
  return {
    confined: (kind, confinement) => engine.runtimes.confined(kind, confinement),
    runtime: ({ name }) => engine.runtimes.forExperiment({ kind: name }),
    syntax: engine.syntax,
    measure: (files, language) => engine.measure(files, language, signal),
    read,
    signal,
  };
}

/** For files that are not stored yet. Those that hold a key never reach a sandbox. */
export function stagingEnvironment(engine: Engine, signal = new AbortController().signal): StagingEnvironment {
  const staged = new StagedContents();
  const read: ReadContent = async (hash) => {
    const content = await staged.read(hash);
    engine.refuseKeysIn(content);
    return content;
  };
  return { ...gradingEnvironment(engine, read, signal), staged };
}

export interface Execution {
  /** Resolves to null once every job has a result. */
  ended: Promise<Interruption | null>;
  pause(): void;
  /** Drops the steps under way. */
  stop(): Promise<void>;
}

/** Runs the jobs that have no result, while holding the experiment's lock. */
export function execute(
  engine: Engine,
  ledger: Ledger,
  document: ExperimentDocument,
  isInShard = (_share: number) => true,
): Execution {
  const stopper = new AbortController();
  const environment = gradingEnvironment(engine, ledger.record.content, stopper.signal);
  const runner = new ExperimentRunner(ledger, document.limits, (journal, budget) =>
    engine.sessionOfJob(journal, budget),
  );
  const run = async (): Promise<Interruption | null> => {
    let outcome: Interruption | null = { reason: 'error', message: 'Another tab is running this experiment.' };
    await engine.tabs.exclusively(ledger.id, async () => {
      await ledger.load(new Set());
      const jobs =
        document.kind === 'libraries'
          ? libraryJobs(document.plan, environment)
          : benchmarkJobs(document.plan, environment);
      outcome = await runner.run(jobs.filter(({ share }) => isInShard(share)));
    });
    return outcome;
  };
  const ended = run();
  return {
    ended,
    pause: () => runner.pause(),
    async stop() {
      const stopping = runner.stop();
      stopper.abort();
      await Promise.all([stopping, ended]);
    },
  };
}
