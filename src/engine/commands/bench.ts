// The engine's part of `tabwright bench`.
import { listJobs, outcomeReader, readDocument, type ExperimentDocument } from '../../experiments/experiment.ts';
import type { JobResult } from '../../experiments/job.ts';
import { gridOf } from '../../experiments/libraries/grid.ts';
import { readManifest } from '../../experiments/manifest.ts';
import { plural } from '../../util/plural.ts';
import { Ledger } from '../experiments/ledger.ts';
import {
  contentFiles,
  HEAD_FILE,
  headFile,
  runFile,
  type ExperimentBundle,
  type ExperimentReader,
} from '../../sharing/experiment-file.ts';
import type { Engine } from '../engine.ts';
import { resultsIn, storeExperiment } from '../experiments/stored.ts';
import { execute, stagingEnvironment } from '../experiments/execution.ts';
import { formatDollars } from '../../util/format-dollars.ts';
import type { BenchRequest, BenchResult, Report } from './api.ts';
import { benchmarkInputs, stateBenchmark } from './benchmark-manifest.ts';
import { libraryInputs, stateLibraryExperiment } from './library-manifest.ts';
import { mirrored } from './mirrored-stores.ts';
import { conclude, idsOf, readerOf } from './result-folder.ts';

export function inputsOf(text: string, name: string): string[] {
  const manifest = readManifest(text, name);
  return 'methods' in manifest ? benchmarkInputs(manifest) : libraryInputs(manifest);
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
  const trials = document.kind === 'libraries' ? gridOf(document.plan).trials : [];
  for (const { id, audit } of trials) if (audit !== null && !done.has(audit)) done.delete(id);
  const runs = begun.filter((job) => !done.has(job)).map(async (job) => [job, await saved.events(job)] as const);
  const contents = saved.hashes().map(async (hash) => [hash, await saved.content(hash)] as const);
  return { results, runs: new Map(await Promise.all(runs)), contents: new Map(await Promise.all(contents)) };
}

/** A log that will be added to has to be in today's format first. */
async function outdatedLogs(
  saved: ExperimentReader,
  { runs, results }: Pick<ExperimentBundle, 'runs'> & { results: JobResult[] },
): Promise<[string, string][]> {
  const done = new Set(results.map(({ job }) => job));
  const logs: [string, string][] = [];
  for (const [job, events] of runs)
    if (!done.has(job) && (await saved.isOutdated(job))) logs.push(runFile(job, events));
  return logs;
}

export async function bench(
  engine: Engine,
  request: BenchRequest,
  report: Report,
  signal: AbortSignal,
): Promise<BenchResult> {
  const manifest = readManifest(request.text, request.name);
  const saved = request.saved.length > 0 ? await readerOf(request.saved) : null;
  const staging = stagingEnvironment(engine, signal);
  const context = { request, keys: engine.keys, report };
  const { document, notes, size, cost } = await ('methods' in manifest
    ? stateBenchmark(manifest, context, engine.syntax)
    : stateLibraryExperiment(manifest, context, staging, saved && readDocument(saved.head.document, HEAD_FILE)));
  const { maxCost, maxCalls, concurrency } = document.limits;
  const { contents } = staging.staged;
  engine.refuseKeysIn([JSON.stringify(document), ...contents.values()].join('\n'));
  const title = manifest.title ?? request.name.replace(/\.\w+$/, '');
  const head = { title, createdAt: saved?.head.createdAt ?? Date.now(), document };
  const earlier = saved ? await workToResume(saved, document) : { results: [], runs: new Map(), contents: new Map() };
  const id = await storeExperiment(engine.stores, {
    ...head,
    ...earlier,
    contents: new Map([...earlier.contents, ...contents]),
  });
  const outdated = saved ? await outdatedLogs(saved, earlier) : [];
  // The head comes first, so that an older release refuses the folder before it meets a newer log.
  report({ lines: notes, files: [headFile(head), ...outdated, ...contentFiles(contents)] });

  const ledger = new Ledger(id, mirrored(engine.stores, report), outcomeReader(document));
  const { index, count } = request.shard;
  const isInShard = (share: number): boolean => share % count === index - 1;
  const jobs = listJobs(document).filter(({ share }) => isInShard(share));
  // The cap is the whole experiment's, and shards cannot see what the others spend.
  const limits = {
    concurrency,
    maxCost: maxCost && maxCost / count,
    maxCalls: maxCalls && Math.ceil(maxCalls / count),
  };
  report({
    lines: [
      `The experiment has ${size}; its cost is ${cost === null ? 'unknown' : `guessed at ${formatDollars(cost)}`}.`,
      `${plural(jobs.length, 'job')} here; the cap is ${limits.maxCost === null ? 'off' : formatDollars(limits.maxCost)}.`,
    ],
  });
  let told = -1;
  ledger.subscribe(() => {
    if (told === ledger.results.size) return;
    told = ledger.results.size;
    const done = jobs.filter((job) => ledger.results.has(job.id)).length;
    report({ lines: [`${done} of ${jobs.length} done, ${formatDollars(ledger.spent.cost)} known to be spent`] });
  });

  signal.throwIfAborted();
  const execution = execute(engine, ledger, { ...document, limits }, isInShard);
  signal.addEventListener('abort', () => void execution.stop());
  const interruption = await execution.ended;
  return { interruption, leaderboard: conclude(document, ledger.results, head.createdAt, report) };
}
