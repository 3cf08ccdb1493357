// Experiments into and out of the database.
import { jobResult } from '../../bench/job.ts';
import { readOutcome } from '../../bench/libraries/outcomes.ts';
import { readDocument } from '../../bench/libraries/plan.ts';
import { EXPERIMENT_PREFIX, newId, placeOf, runIdOf, type ExperimentRow } from '../../run/experiment-store.ts';
import { fieldsOf } from '../../run/json.ts';
import { titleOf } from '../../run/spec.ts';
import { Journal } from '../../session/journal.ts';
import { HEAD_FILE, RESULTS_FILE, type ExperimentBundle } from '../../sharing/experiment-file.ts';
import type { Stores } from '../app/stores.ts';

/** Nothing is stored unless all of it is sound. */
export async function storeExperiment(
  { experiments }: Stores,
  bundle: ExperimentBundle,
  isReceived: boolean,
): Promise<ExperimentRow> {
  const { title, createdAt, contents } = bundle;
  const document = readDocument(bundle.document, HEAD_FILE);
  const results = bundle.results.map((value, index) =>
    readOutcome(fieldsOf(jobResult, value, `Line ${index + 1} of ${RESULTS_FILE}`)),
  );
  const row = { id: EXPERIMENT_PREFIX + newId(), title, createdAt, isReceived, document };
  const runs = [...bundle.runs].map(([job, events]) => {
    const journal = Journal.unstored({ title, events, contents }, runIdOf(row.id, job));
    return { row: journal.firstRow(titleOf(journal.state.spec), isReceived ? { verified: null } : null), events };
  });
  // Without this a browser that is short of space may evict it.
  void navigator.storage.persist();
  await experiments.save(row, { contents, results, runs });
  return row;
}

export async function loadExperiment({ experiments, runs }: Stores, row: ExperimentRow): Promise<ExperimentBundle> {
  // In this order, a running experiment gives no result without its run, and no run without its files.
  const results = await experiments.results(row.id);
  const logs = (await experiments.runIds(row.id)).map(
    async (id) => [placeOf(id)?.job ?? '', await runs.events(id)] as const,
  );
  return { ...row, results, runs: new Map(await Promise.all(logs)), contents: await experiments.contents(row.id) };
}
