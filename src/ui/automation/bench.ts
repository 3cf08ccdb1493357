// The page's part of `tabwright bench` and `tabwright merge`.
import { jobResult, type JobResult } from '../../bench/job.ts';
import { gridOf, jobsIn } from '../../bench/libraries/grid.ts';
import { readManifest } from '../../bench/libraries/manifest.ts';
import { readOutcome, scoreGrade, type Results } from '../../bench/libraries/outcomes.ts';
import { readDocument, type ExperimentDocument } from '../../bench/libraries/plan.ts';
import { prepare } from '../../bench/libraries/prepare.ts';
import { EXPORTS } from '../../bench/results/exports.ts';
import { leaderboard } from '../../bench/results/leaderboard.ts';
import { tabulate } from '../../bench/results/tabulate.ts';
import { gradeReference, openTask } from '../../bench/tasks/admission.ts';
import { readTasks } from '../../bench/tasks/task-folder.ts';
import { folderOf } from '../../bench/tree.ts';
import { fieldsOf } from '../../run/json.ts';
import { plural } from '../../run/plural.ts';
import { Ledger } from '../../session/ledger.ts';
import {
  contentFiles,
  HEAD_FILE,
  headFile,
  readExperiment,
  RESULTS_FILE,
  resultsFile,
} from '../../sharing/experiment-file.ts';
import type { Engine } from '../app/engine.ts';
import { messageOf } from '../app/toasts.svelte.ts';
import { storeExperiment } from '../libraries/experiment-files.ts';
import { describeEstimate } from '../libraries/results/figures.ts';
import { sit, workbenchOf } from '../libraries/sitting.ts';
import { formatDollars } from '../parts/format.ts';
import type { BenchRequest, BenchResult, EncodedFiles, GradedReference, Shard } from './api.ts';
import { choicesOf, pathsIn } from './manifest-choices.ts';
import { MirroredExperiments, MirroredRuns } from './mirrored-stores.ts';
import { decodeFiles, report } from './transport.ts';

export const inputsOf = (text: string, name: string): string[] => pathsIn(readManifest(text, name));

const idsOf = ({ plan }: ExperimentDocument): string[] => jobsIn(gridOf(plan)).map(({ id }) => id);

/** Writes the files for other tools, and gives the leaderboard as lines. */
function conclude({ plan }: ExperimentDocument, results: Results, createdAt: number): string[] {
  const result = tabulate(plan, gridOf(plan), results, createdAt);
  report({ files: Object.entries(EXPORTS).map(([name, write]) => [name, write(result)]) });
  return leaderboard(result, result.trials, false).map(({ name, score }) => `${name}: ${describeEstimate(score)}`);
}

export async function bench(engine: Engine, request: BenchRequest, signal: AbortSignal): Promise<BenchResult> {
  const manifest = readManifest(request.text, request.name);
  const saved = request.saved.length > 0 ? readExperiment(decodeFiles(request.saved)) : null;
  const { max_cost: maxCost, max_calls: maxCalls, concurrency } = manifest;
  const workbench = workbenchOf(engine, signal);
  const { document, leftOut } = await prepare(
    await choicesOf(manifest, request),
    { maxCost, maxCalls, concurrency },
    workbench,
    (line) => report({ lines: [line] }),
  );
  // Shards must agree on what the experiment is, whatever befalls one of them.
  if (leftOut[0] !== undefined)
    throw new Error(
      `${leftOut[0].replace(' is left out', ' cannot be used')} List the task’s other problems under \`problems\`.`,
    );
  const earlier = new Set(saved && idsOf(readDocument(saved.document, HEAD_FILE)));
  if (saved && saved.runs.size > 0 && !idsOf(document).some((id) => earlier.has(id)))
    throw new Error('The folder holds another experiment. Give an empty or new one.');

  const { contents } = workbench.shelf;
  engine.screen([JSON.stringify(document), ...contents.values()].join('\n'));
  const head = {
    title: manifest.title ?? request.name.replace(/\.\w+$/, ''),
    createdAt: saved?.createdAt ?? Date.now(),
    document,
  };
  const bundle = {
    results: [],
    runs: new Map(),
    ...saved,
    ...head,
    contents: new Map([...(saved?.contents ?? []), ...contents]),
  };
  const { id } = await storeExperiment(engine.stores, bundle, false);
  report({ lines: document.notes, files: [headFile(head), ...contentFiles(contents)] });

  const { database } = engine.stores;
  const ledger = new Ledger(
    id,
    { runs: new MirroredRuns(database), experiments: new MirroredExperiments(database) },
    readOutcome,
  );
  const { index, count } = request.shard;
  const isInShard = (share: number): boolean => share % count === index - 1;
  const jobs = jobsIn(gridOf(document.plan)).filter(({ share }) => isInShard(share));
  // The cap is the whole experiment's, and shards cannot see what the others spend.
  const limits = {
    concurrency,
    maxCost: maxCost && maxCost / count,
    maxCalls: maxCalls && Math.ceil(maxCalls / count),
  };
  report({
    lines: [
      `${plural(jobs.length, 'job')}; the cap is ${limits.maxCost === null ? 'off' : formatDollars(limits.maxCost)}.`,
    ],
  });
  let told = -1;
  ledger.subscribe(() => {
    if (told === (told = ledger.results.size)) return;
    const done = jobs.filter((job) => ledger.results.has(job.id)).length;
    report({ lines: [`${done} of ${jobs.length} done, ${formatDollars(ledger.spent.cost)} known to be spent`] });
  });

  signal.throwIfAborted();
  const sitting = sit(engine, ledger, { ...document, limits }, isInShard);
  signal.addEventListener('abort', () => void sitting.stop());
  const interruption = await sitting.ended;
  return { interruption, leaderboard: conclude(document, ledger.results, head.createdAt) };
}

/** Takes each shard's head and results. The command joins their runs and contents itself. */
export function merge(shards: Shard[]): BenchResult {
  const read = shards.map(({ name, files }) => {
    try {
      const bundle = readExperiment(decodeFiles(files));
      const results = bundle.results.map((value) => readOutcome(fieldsOf(jobResult, value, RESULTS_FILE)));
      return { ...bundle, name, results, document: readDocument(bundle.document, HEAD_FILE) };
    } catch (error) {
      throw new Error(`${name}: ${messageOf(error)}`, { cause: error });
    }
  });
  const [first] = read.sort((a, b) => a.createdAt - b.createdAt);
  if (!first) throw new Error('Give at least one folder.');
  const ids = idsOf(first.document);
  const stranger = read.find(({ document }) => idsOf(document).join() !== ids.join());
  if (stranger) throw new Error(`${first.name} and ${stranger.name} are not shards of the same experiment.`);

  const results = new Map<string, JobResult>(
    read.flatMap((shard) => shard.results.map((result) => [result.job, result])),
  );
  report({ files: [headFile(first), resultsFile([...results.values()])] });
  const missing = ids.filter((id) => !results.has(id)).length;
  return {
    interruption:
      missing > 0
        ? {
            reason: 'paused',
            message: `There is no result for ${plural(missing, 'job')}. A shard is missing or unfinished.`,
          }
        : null,
    leaderboard: conclude(first.document, results, first.createdAt),
  };
}

export async function gradeReferences(engine: Engine, files: EncodedFiles): Promise<GradedReference[]> {
  const workbench = workbenchOf(engine);
  const graded: GradedReference[] = [];
  for (const source of readTasks(folderOf(decodeFiles(files)), '').tasks) {
    const { task } = await openTask(source, workbench);
    for (const problem of source.problems)
      for (const library of problem.solutions.keys()) {
        const grade = await gradeReference(task, problem, library, workbench);
        const { metrics } = problem.reference;
        graded.push({ problem: problem.name, library, grade, score: metrics && scoreGrade(grade, metrics).score });
      }
  }
  return graded;
}
