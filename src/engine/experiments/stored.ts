// Experiments into and out of the database.
import { outcomeReader, readDocument } from '../../experiments/experiment.ts';
import { jobResult, type JobResult } from '../../experiments/job.ts';
import type { Contents } from '../../run/contents.ts';
import {
  EXPERIMENT_PREFIX,
  newId,
  runIdOf,
  type ExperimentRecord,
  type ExperimentRow,
} from '../../run/experiment-store.ts';
import { fieldsOf } from '../../util/json.ts';
import { titleOf } from '../../run/spec.ts';
import { Journal } from '../journal.ts';
import { listZip } from '../../sharing/chosen-files.ts';
import {
  experimentFiles,
  ExperimentReader,
  HEAD_FILE,
  RESULTS_FILE,
  type ExperimentBundle,
} from '../../sharing/experiment-file.ts';
import { pack } from '../../sharing/run-file.ts';
import type { Engine } from '../engine.ts';
import type { EngineStores } from '../stores.ts';
import { ExperimentSecrets, type Recipient } from './secrets.ts';

export const newExperimentId = (): string => EXPERIMENT_PREFIX + newId();

export async function resultsIn(reader: ExperimentReader): Promise<JobResult[]> {
  const readOutcome = outcomeReader(readDocument(reader.head.document, HEAD_FILE));
  return (await reader.results()).map((value, index) =>
    readOutcome(fieldsOf(jobResult, value, `Line ${index + 1} of ${RESULTS_FILE}`)),
  );
}

/** As one of this browser's own, which can be run. Resolves to its id. */
export async function storeExperiment(
  stores: EngineStores,
  bundle: ExperimentBundle & { results: JobResult[] },
): Promise<string> {
  const { title, createdAt, document, contents, results } = bundle;
  const id = newExperimentId();
  const runs = [...bundle.runs].map(([job, events]) => {
    const journal = Journal.unstored({ title, events, contents }, runIdOf(id, job));
    return { row: journal.firstRow(titleOf(journal.state.spec), null), events };
  });
  stores.persist();
  await stores.experiments.save({ id, title, createdAt, document, received: null }, { contents, results, runs });
  return id;
}

/** Refuses one that holds a key. Resolves to its id. */
export function storeNewExperiment(
  engine: Engine,
  title: string,
  document: unknown,
  contents: Contents = new Map(),
): Promise<string> {
  engine.refuseKeysIn([title, JSON.stringify(document), ...contents.values()].join('\n'));
  return storeExperiment(engine.stores, {
    title,
    createdAt: Date.now(),
    document,
    contents,
    results: [],
    runs: new Map(),
  });
}

export async function recordOf(
  { experiments }: EngineStores,
  { id, received }: ExperimentRow,
): Promise<ExperimentRecord> {
  return received ? ExperimentReader.open((await listZip(received)).files) : experiments.record(id);
}

async function bundleFrom(
  record: ExperimentRecord,
  row: ExperimentRow,
  readContents: () => Promise<Contents>,
): Promise<ExperimentBundle> {
  // In this order, a running experiment gives no result without its run, and no run without its files.
  const results = await record.results();
  const runs = await Promise.all((await record.jobs()).map(async (job) => [job, await record.events(job)] as const));
  return { ...row, results, runs: new Map(runs), contents: await readContents() };
}

/** With no `recipient`, it keeps its secrets. `places` names those that it lacks. */
export async function zipExperiment(
  { experiments }: Pick<EngineStores, 'experiments'>,
  row: ExperimentRow,
  recipient: Recipient | null,
): Promise<{ zip: Blob; places: string }> {
  const reader = row.received && (await ExperimentReader.open((await listZip(row.received)).files));
  const record = reader ?? experiments.record(row.id);
  const secrets = recipient && (await ExperimentSecrets.of(row.document, record.content, recipient));
  const places = secrets?.withheld.places ?? '';
  if (row.received && !places) return { zip: row.received, places };
  const bundle = await bundleFrom(record, row, () => reader?.contents() ?? experiments.contents(row.id));
  return { zip: new Blob([...pack(experimentFiles(secrets?.from(bundle) ?? bundle))]), places };
}
