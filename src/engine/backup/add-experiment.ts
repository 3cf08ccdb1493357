import { z } from 'zod';
import { readDocument } from '../../experiments/experiment.ts';
import { runIdOf, type ExperimentParts } from '../../run/experiment-store.ts';
import type { BackupIndex } from '../../sharing/backup-file.ts';
import { ExperimentReader, HEAD_FILE, RESULTS_FILE } from '../../sharing/experiment-file.ts';
import { listZip } from '../../sharing/chosen-files.ts';
import { readZip } from '../../sharing/read-zip.ts';
import { fieldsOf } from '../../util/json.ts';
import { broughtFiles } from '../experiments/secrets.ts';
import { Journal } from '../journal.ts';
import type { AllStores } from './parts.ts';

type Entry = BackupIndex['experiments'][number];

const anyResults = z.array(z.looseObject({ job: z.string() }));

/** Its results and runs, but for those of the jobs that are `known`. */
async function partsOf(
  reader: ExperimentReader,
  entry: Entry,
  known: ReadonlySet<string>,
): Promise<Required<ExperimentParts>> {
  const contents = await reader.contents();
  const results = fieldsOf(anyResults, await reader.results(), RESULTS_FILE).filter(({ job }) => !known.has(job));
  const runs = [];
  for (const job of await reader.jobs()) {
    if (known.has(job)) continue;
    const events = await reader.events(job);
    const row = Journal.unstored({ title: '', events, contents }, runIdOf(entry.id, job)).firstRow(entry.title, null);
    runs.push({ row: { ...row, ...entry.runs[job] }, events });
  }
  return { contents, results, runs };
}

/** One that is here already gains the jobs that it has not begun. Resolves to whether anything was new. */
export async function addExperiment(
  { experiments, tabs }: AllStores,
  zip: Uint8Array<ArrayBuffer>,
  entry: Entry,
): Promise<boolean> {
  const { id, title, createdAt, isReceived } = entry;
  const stored = await experiments.row(id);
  if (isReceived) {
    if (stored) return false;
    const received = new Blob([zip]);
    const { head } = await ExperimentReader.open((await listZip(received)).files);
    await experiments.save({ id, title, createdAt, received, document: readDocument(head.document, HEAD_FILE) });
    return true;
  }
  const reader = await ExperimentReader.open(await readZip(zip));
  const { document } = reader.head;
  readDocument(document, HEAD_FILE);
  let isNew = false;
  const save = async (): Promise<void> => {
    const record = experiments.record(id);
    const finished = anyResults.parse(await record.results()).map(({ job }) => job);
    const parts = await partsOf(reader, entry, new Set([...finished, ...(await record.jobs())]));
    // It may have come from a backup without its secrets.
    const here = await experiments.contents(id);
    const fillsGap = broughtFiles(readDocument(document)).some(
      ([, hash]) => !here.has(hash) && parts.contents.has(hash),
    );
    isNew = !stored || parts.results.length + parts.runs.length > 0 || fillsGap;
    if (isNew) await experiments.save(stored ?? { id, title, createdAt, document, received: null }, parts);
  };
  if (!(await tabs.exclusively(id, save))) throw new Error('It is running. Pause it, and restore again.');
  return isNew;
}
