// The page's part of `tabwright bench`.
import type { JobResult } from '../../bench/job.ts';
import { forecast } from '../../bench/libraries/forecast.ts';
import { gridOf, jobsIn } from '../../bench/libraries/grid.ts';
import { readManifest } from '../../bench/libraries/manifest.ts';
import { readOutcome } from '../../bench/libraries/outcomes.ts';
import type { ExperimentDocument } from '../../bench/libraries/plan.ts';
import { prepare } from '../../bench/libraries/prepare.ts';
import { plural } from '../../run/plural.ts';
import { Ledger } from '../../session/ledger.ts';
import { contentFiles, headFile, type ExperimentBundle, type ExperimentReader } from '../../sharing/experiment-file.ts';
import type { Engine } from '../app/engine.ts';
import { resultsIn, storeExperiment } from '../libraries/experiment-files.ts';
import { sit, workbenchOf } from '../libraries/sitting.ts';
import { formatDollars } from '../parts/format.ts';
import type { BenchRequest, BenchResult } from './api.ts';
import { choicesOf, pathsIn } from './manifest-choices.ts';
import { MirroredExperiments, MirroredRuns } from './mirrored-stores.ts';
import { conclude, idsOf, readerOf } from './result-folder.ts';
import { report } from './transport.ts';

export const inputsOf = (text: string, name: string): string[] => pathsIn(readManifest(text, name));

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
  if (leftOut[0])
    throw new Error(
      `${leftOut[0].name} cannot be used: ${leftOut[0].reason} List the task’s other problems under \`problems\`.`,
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
  const { trials, cost, unpriced } = forecast(
    document.plan,
    document.plan.tasks.map(({ problems }) => problems.length),
  );
  report({
    lines: [
      `The experiment has ${plural(trials, 'trial')}; its cost is ${unpriced.length > 0 ? 'unknown' : `guessed at ${formatDollars(cost)}`}.`,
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
  const sitting = sit(engine, ledger, { ...document, limits }, isInShard);
  signal.addEventListener('abort', () => void sitting.stop());
  const interruption = await sitting.ended;
  return { interruption, leaderboard: conclude(document, ledger.results, head.createdAt) };
}
