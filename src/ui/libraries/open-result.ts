import { readLdbResult } from '../../experiments/results/ldb-result.ts';
import { parseJson } from '../../util/json.ts';
import { decodeFile } from '../../util/decode-file.ts';
import { listChosen, readListed, type Listing } from '../../sharing/chosen-files.ts';
import { HEAD_FILE } from '../../sharing/experiment-file.ts';
import { receiveExperiment } from '../experiments/receive.ts';
import { bareResult } from './results/bare-result.ts';

async function openBare({ name, files }: Listing): Promise<string> {
  const isResult = (path: string): boolean =>
    path !== HEAD_FILE && (files.size === 1 || /^ldb-result[^/]*\.json$/i.test(path));
  const [path, bytes] = [...(await readListed(files, isResult))][0] ?? [];
  if (path === undefined || !bytes)
    throw new Error(`Choose an experiment’s zip, the whole folder that holds its ${HEAD_FILE}, or an ldb-result.json.`);
  bareResult.opened = { name: name || path, result: readLdbResult(parseJson(decodeFile(bytes, path), path), path) };
  return '#/libraries/result';
}

/** An experiment's zip or folder is stored. A result file alone is only shown. */
export async function openResult(event: Event): Promise<void> {
  const listing = await listChosen(event);
  const isWhole = listing.files.has(HEAD_FILE) && listing.files.size > 1;
  location.hash = await (isWhole ? receiveExperiment(listing) : openBare(listing));
}
