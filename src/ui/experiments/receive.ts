import { zipSync } from 'fflate';
import { readDocument } from '../../experiments/experiment.ts';
import { readListed, type Listing } from '../../sharing/chosen-files.ts';
import { ExperimentReader, HEAD_FILE } from '../../sharing/experiment-file.ts';
import { MAX_ENTRIES, MAX_FILE_BYTES } from '../../sharing/limits.ts';
import { experimentHref } from '../app/hrefs.ts';
import { newExperimentId } from '../../engine/experiments/stored.ts';
import { OpenExperiment } from './open-experiment.svelte.ts';

const LIMITS = { files: MAX_ENTRIES, bytes: MAX_FILE_BYTES };

/** Stores an experiment's zip or folder. Resolves to its address. */
export async function receiveExperiment({ files, zip }: Listing): Promise<string> {
  const reader = await ExperimentReader.open(files);
  const { title, createdAt, document } = reader.head;
  const isPart = (path: string): boolean => /^((runs|contents)\/)?[^/]*$/.test(path);
  const received =
    zip ?? new Blob([zipSync(Object.fromEntries(await readListed(files, isPart, LIMITS)), { level: 0 })]);
  const row = { id: newExperimentId(), title, createdAt, document: readDocument(document, HEAD_FILE), received };
  await OpenExperiment.receive(row, reader);
  return experimentHref(row.id, row.document.kind);
}
