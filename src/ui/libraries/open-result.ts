import { zipSync } from 'fflate';
import { readDocument } from '../../bench/libraries/plan.ts';
import { readLdbResult } from '../../bench/results/ldb-result.ts';
import { parseJson } from '../../run/json.ts';
import { textOf } from '../../run/text-of.ts';
import { listChosen, readListed, type Listing } from '../../sharing/chosen-files.ts';
import { ExperimentReader, HEAD_FILE } from '../../sharing/experiment-file.ts';
import { MAX_ENTRIES, MAX_FILE_BYTES } from '../../sharing/limits.ts';
import { newExperimentId } from './experiment-files.ts';
import { OpenExperiment } from './experiment/open-experiment.svelte.ts';
import { experimentHref } from './links.ts';
import { bareResult } from './results/bare-result.ts';

const LIMITS = { files: MAX_ENTRIES, bytes: MAX_FILE_BYTES };

async function openExperiment({ files, zip }: Listing): Promise<string> {
  const reader = await ExperimentReader.open(files);
  const { title, createdAt, document } = reader.head;
  const isPart = (path: string): boolean => /^((runs|contents)\/)?[^/]*$/.test(path);
  const received =
    zip ?? new Blob([zipSync(Object.fromEntries(await readListed(files, isPart, LIMITS)), { level: 0 })]);
  const row = { id: newExperimentId(), title, createdAt, document: readDocument(document, HEAD_FILE), received };
  await OpenExperiment.receive(row, reader);
  return experimentHref(row.id);
}

async function openBare({ name, files }: Listing): Promise<string> {
  const isResult = (path: string): boolean =>
    path !== HEAD_FILE && (files.size === 1 || /^ldb-result[^/]*\.json$/i.test(path));
  const [path, bytes] = [...(await readListed(files, isResult))][0] ?? [];
  if (path === undefined || !bytes)
    throw new Error(`Choose an experiment’s zip, the whole folder that holds its ${HEAD_FILE}, or an ldb-result.json.`);
  bareResult.opened = { name: name || path, result: readLdbResult(parseJson(textOf(bytes), path), path) };
  return '#/libraries/result';
}

/** An experiment's zip or folder is stored. A result file alone is only shown. */
export async function openResult(event: Event): Promise<void> {
  const listing = await listChosen(event);
  const isWhole = listing.files.has(HEAD_FILE) && listing.files.size > 1;
  location.hash = await (isWhole ? openExperiment(listing) : openBare(listing));
}
