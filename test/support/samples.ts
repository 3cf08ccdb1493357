// Opens what a release stored, and says what is in it.
import 'fake-indexeddb/auto';
import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { openDB } from 'idb';
import { Ledger } from '../../src/engine/experiments/ledger.ts';
import { Journal } from '../../src/engine/journal.ts';
import { listJobs, outcomeReader, readDocument } from '../../src/experiments/experiment.ts';
import { readFiles } from '../../src/run/contents.ts';
import { runIdOf } from '../../src/run/experiment-store.ts';
import { summarise } from '../../src/run/report.ts';
import { listZip } from '../../src/sharing/chosen-files.ts';
import { ExperimentReader } from '../../src/sharing/experiment-file.ts';
import { readLink } from '../../src/sharing/link.ts';
import { readRunFile } from '../../src/sharing/run-file.ts';
import { openDatabase } from '../../src/storage/database.ts';
import { IndexedDbExperiments } from '../../src/storage/experiment-store.ts';
import { IndexedDbStore } from '../../src/storage/indexed-db-store.ts';

const digest = (value: unknown) => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);

function badgeAndCounts({ status, verdict, instructions, tests, errors, usage }: ReturnType<typeof summarise>) {
  const counts = `${instructions.finished}/${instructions.total} instructions, ${Object.values(tests).join('/')} tests`;
  return `${verdict ?? status}, ${counts}, ${errors} errors, usage ${Object.values(usage).join('/')}`;
}

async function describeRun({ state, read, events }: Pick<Journal, 'state' | 'read' | 'events'>) {
  // The recorded experiment leaves out the files of a library that is not ours.
  const texts = await readFiles(state.files, (hash) => read(hash).catch(() => hash));
  const files = [...texts].sort();
  return `${badgeAndCounts(summarise(state))}, ${events.length} events, ${files.length} files ${digest(files)}`;
}

async function describeExperiment(stored: unknown, record: Ledger['record']) {
  const document = readDocument(stored);
  const ledger = new Ledger('x', null as never, outcomeReader(document), record);
  await ledger.load(new Set());
  const begun = await record.jobs();
  const lines = listJobs(document).map(async ({ id }) => {
    const result = ledger.results.has(id) ? `result ${digest(ledger.results.get(id))}` : 'no result';
    if (!begun.includes(id)) return `${id}: ${result}`;
    const { state, events } = Journal.unstored({ title: '', events: await record.events(id), contents: new Map() });
    return `${id}: ${result}, ${await describeRun({ state, events, read: record.content })}`;
  });
  return Promise.all(lines);
}

/** Resolves to the name of a new database that holds the sample. */
export async function restoreDatabase(path: string) {
  const { stores, layout = Number(/format-(\d)/.exec(path)![1]) } = JSON.parse(readFileSync(path, 'utf8'));
  const name = randomUUID();
  const database = await openDB(name, layout, {
    upgrade(empty) {
      for (const { name: store, keyPath, keys, values } of stores) {
        const made = empty.createObjectStore(store, { keyPath });
        for (const [index, value] of values.entries()) void made.put(value, keyPath ? undefined : keys[index]);
      }
    },
  });
  database.close();
  return name;
}

async function describeDatabase(path: string) {
  const database = await openDatabase(await restoreDatabase(path));
  const [runs, experiments] = [new IndexedDbStore(database), new IndexedDbExperiments(database)];
  const lines: string[] = [];
  for (const { id, title, summary } of await runs.rows())
    lines.push(
      `${title}: ${await describeRun((await Journal.open(runs, id))!)}`,
      `listed as ${badgeAndCounts(summary)}`,
    );
  for (const { id, document } of await experiments.rows()) {
    lines.push(...(await describeExperiment(document, experiments.record(id))));
    for (const job of await experiments.record(id).jobs())
      lines.push(`${job} listed as ${badgeAndCounts((await runs.row(runIdOf(id, job)))!.summary)}`);
  }
  return lines;
}

export async function describeSample(path: string): Promise<string[]> {
  const bytes = readFileSync(path);
  if (path.endsWith('database.json')) return describeDatabase(path);
  if (path.endsWith('.experiment.zip')) {
    const reader = await ExperimentReader.open((await listZip(new Blob([bytes]))).files);
    return describeExperiment(reader.head.document, reader);
  }
  const isLink = path.endsWith('link.txt');
  const runs = isLink ? [await readLink(String(bytes).trim().split('#run=')[1])] : await readRunFile(new Blob([bytes]));
  return Promise.all(runs.map(async (run) => `${run.title}: ${await describeRun(Journal.unstored(run))}`));
}
