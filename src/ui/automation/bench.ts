// The page's part of `tabwright bench` and `tabwright merge`.
import { base64 } from '@scure/base';
import type { JobResult } from '../../bench/job.ts';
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
import { plural } from '../../run/plural.ts';
import { Ledger } from '../../session/ledger.ts';
import {
  contentFiles,
  HEAD_FILE,
  headFile,
  ExperimentReader,
  type ExperimentBundle,
  resultsFile,
} from '../../sharing/experiment-file.ts';
import type { Engine } from '../app/engine.ts';
import { messageOf } from '../app/toasts.svelte.ts';
import { resultsIn, storeExperiment } from '../libraries/experiment-files.ts';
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

function readerOf(files: EncodedFiles): Promise<ExperimentReader> {
  return ExperimentReader.open(
    new Map(files.map(([path, content]) => [path, () => Promise.resolve(base64.decode(content))])),
  );
}

async function workToResume(
  saved: ExperimentReader,
  document: ExperimentDocument,
): Promise<Pick<ExperimentBundle, 'runs' | 'contents'> & { results: JobResult[] }> {
  const [begun, results] = await Promise.all([saved.jobs(), resultsIn(saved)]);
  const wanted = new Set(idsOf(document));
  if (begun.length > 0 && !begun.some((job) => wanted.has(job)))
    throw new Error('The folder holds another experiment. Give an empty or new one.');
  // A finished run's log is needed again only for its audit.
  const done = new Set(results.map(({ job }) => job));
  for (const { id, audit } of gridOf(document.plan).trials) if (audit !== null && !done.has(audit)) done.delete(id);
  const runs = begun.filter((job) => !done.has(job)).map(async (job) => [job, await saved.events(job)] as const);
  const contents = saved.hashes().map(async (hash) => [hash, await saved.content(hash)] as const);
  return { results, runs: new Map(await Promise.all(runs)), contents: new Map(await Promise.all(contents)) };
}

export async function bench(engine: Engine, request: BenchRequest, signal: AbortSignal): Promise<BenchResult> {
  const manifest = readManifest(request.text, request.name);
  const saved = request.saved.length > 0 ? await readerOf(request.saved) : null;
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
  const { contents } = workbench.shelf;
  engine.screen([JSON.stringify(document), ...contents.values()].join('\n'));
  const title = manifest.title ?? request.name.replace(/\.\w+$/, '');
  const head = { title, createdAt: saved?.head.createdAt ?? Date.now(), document };
  const earlier = saved ? await workToResume(saved, document) : { results: [], runs: new Map(), contents: new Map() };
  const id = await storeExperiment(engine.stores, {
    ...head,
    ...earlier,
    contents: new Map([...earlier.contents, ...contents]),
  });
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
export async function merge(shards: Shard[]): Promise<BenchResult> {
  const read = await Promise.all(
    shards.map(async ({ name, files }) => {
      try {
        const reader = await readerOf(files);
        return {
          ...reader.head,
          name,
          results: await resultsIn(reader),
          document: readDocument(reader.head.document, HEAD_FILE),
        };
      } catch (error) {
        throw new Error(`${name}: ${messageOf(error)}`, { cause: error });
      }
    }),
  );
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
