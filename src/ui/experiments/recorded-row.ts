import type { ExperimentRow } from '../../run/experiment-store.ts';
import { listZip } from '../../sharing/chosen-files.ts';
import { ExperimentReader } from '../../sharing/experiment-file.ts';
import { fetchRecordedExperiment, RECORDED_EXPERIMENT } from '../gallery/recordings.ts';

/** The gallery's experiment, which is opened without being stored. */
export async function recordedRow(): Promise<ExperimentRow> {
  const received = await fetchRecordedExperiment();
  const { title, createdAt, document } = (await ExperimentReader.open((await listZip(received)).files)).head;
  return { id: RECORDED_EXPERIMENT, title, createdAt, document, received };
}
