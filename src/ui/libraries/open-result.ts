import { readLdbResult } from '../../bench/results/ldb-result.ts';
import { parseJson } from '../../run/json.ts';
import { textOf } from '../../run/text-of.ts';
import { readChosenFiles } from '../../sharing/chosen-files.ts';
import { HEAD_FILE, readExperiment } from '../../sharing/experiment-file.ts';
import { MAX_FILE_BYTES } from '../../sharing/limits.ts';
import { loadStores } from '../app/lazy.ts';
import { storeExperiment } from './experiment-files.ts';
import { experimentHref } from './links.ts';
import { bareResult } from './results/bare-result.ts';

const LIMITS = { files: 200_000, bytes: MAX_FILE_BYTES };

/** An experiment's zip or folder is stored. A result file alone is only shown. */
export async function openResult(event: Event): Promise<void> {
  const { name, files } = await readChosenFiles(event, (path) => /^((runs|contents)\/)?[^/]*$/.test(path), LIMITS);
  if (files.has(HEAD_FILE) && (files.size > 1 || name)) {
    location.hash = experimentHref((await storeExperiment(await loadStores(), readExperiment(files), true)).id);
    return;
  }
  const [path, bytes] =
    [...files].find(([each]) => each !== HEAD_FILE && (files.size === 1 || /^ldb-result.*\.json$/i.test(each))) ?? [];
  if (path === undefined || !bytes)
    throw new Error(`Choose an experiment’s zip, the whole folder that holds its ${HEAD_FILE}, or an ldb-result.json.`);
  bareResult.opened = { name: name || path, result: readLdbResult(parseJson(textOf(bytes), path), path) };
  location.hash = '#/libraries/result';
}
