import { readOwnLibrary } from '../../experiments/mine/own-library.ts';
import { bundleOf } from '../../run/bundle.ts';
import { runIdOf, type ExperimentRow } from '../../run/experiment-store.ts';
import type { RunRow } from '../../run/store.ts';
import { RunSecrets } from '../../secrets/run-secrets.ts';
import { Withholding } from '../../secrets/withholding.ts';
import { BACKUP_FORMAT, INDEX_FILE, type BackupIndex } from '../../sharing/backup-file.ts';
import { listZip } from '../../sharing/chosen-files.ts';
import { ExperimentReader } from '../../sharing/experiment-file.ts';
import { MAX_BACKUP_BYTES, TooLarge } from '../../sharing/limits.ts';
import { fileNameFor } from '../../sharing/project-zip.ts';
import { writeRunFile } from '../../sharing/run-file.ts';
import { ZipWriter, type ZipEntry } from '../../sharing/write-zip.ts';
import { messageOf } from '../../util/message-of.ts';
import { libraryWithoutSecrets } from '../experiments/secrets.ts';
import { zipExperiment } from '../experiments/stored.ts';
import type { AllStores, OnProgress } from './parts.ts';

export interface WrittenBackup {
  zip: Blob;
  index: BackupIndex;
  lacksSecrets: boolean;
}

/** One thing at a time is in memory. One that cannot be read is named, and costs none of the others. */
export async function writeBackup(
  stores: AllStores,
  settings: BackupIndex['settings'],
  onProgress: OnProgress,
  keepsSecrets = false,
): Promise<WrittenBackup> {
  const [writer, parts, lacks, withheld]: [ZipWriter, Blob[], string[], Withholding[]] = [new ZipWriter(), [], [], []];
  const index: BackupIndex = {
    tabwrightBackup: BACKUP_FORMAT,
    runs: [],
    experiments: [],
    libraries: [],
    lacks,
    settings,
  };
  let lacksSecrets = false;
  function noteLack(title: string, places: string, effect: string): void {
    if (!places) return;
    lacksSecrets = true;
    lacks.push(`“${title}” is saved without the secrets in ${places}, so ${effect}.`);
  }
  const add = (...entry: ZipEntry): void => void parts.push(new Blob([...writer.add(entry)]));

  async function addRun({ id, title, createdAt, updatedAt, received }: RunRow): Promise<void> {
    const read = (hash: string): Promise<string> => stores.runs.content(id, hash);
    const run = await bundleOf(title, await stores.runs.events(id), read);
    const found = await RunSecrets.of(run.events, read);
    const secrets = keepsSecrets ? new Withholding([]) : found.fromCopies;
    if (secrets.places) withheld.push(secrets);
    noteLack(title, secrets.places, 'its code may not run as it did');
    const file = `runs/${fileNameFor(found.fromOthers.mask.hide(title))}-${id}.tabwright.zip`;
    add(file, writeRunFile(secrets.fromRun(run)), { isPacked: true });
    index.runs.push({ file, id, createdAt, updatedAt, received: received && secrets.mask.hideIn(received) });
  }

  /** It may have been made from a run's files, without the file that shows a value to be a secret. */
  function refuseSecretsOfRuns(contents: Iterable<string>): void {
    for (const content of contents)
      if (withheld.some((secrets) => secrets.isIn(content)))
        throw new Error('It holds a secret of an imported project.');
  }

  async function addExperiment(row: ExperimentRow): Promise<void> {
    const { id, title, createdAt, received } = row;
    const file = `experiments/${fileNameFor(title)}-${id}.experiment.zip`;
    const { zip, places } = await zipExperiment(stores, row, keepsSecrets ? null : 'owner');
    if (withheld.length > 0)
      refuseSecretsOfRuns((await (await ExperimentReader.open((await listZip(zip)).files)).contents()).values());
    const bytes = new Uint8Array(await zip.arrayBuffer());
    const runs: BackupIndex['experiments'][number]['runs'] = {};
    for (const job of await stores.experiments.record(id).jobs()) {
      const run = await stores.runs.row(runIdOf(id, job));
      if (run) runs[job] = { title: run.title, createdAt: run.createdAt, updatedAt: run.updatedAt };
    }
    add(file, bytes, { isPacked: true });
    noteLack(title, places, 'a trial that needs those files cannot be run from it');
    index.experiments.push({ file, id, title, createdAt, isReceived: received !== null, runs });
  }

  function addLibrary(stored: unknown): void {
    const library = readOwnLibrary(stored);
    const { copy, places } = keepsSecrets ? { copy: library, places: '' } : libraryWithoutSecrets(library, 'owner');
    refuseSecretsOfRuns(copy.files.map(([, content]) => content));
    noteLack(library.name, places, 'its code may not run as it did');
    const file = `libraries/${index.libraries.length + 1}.json`;
    add(file, JSON.stringify(places ? copy : stored));
    index.libraries.push({ file });
  }

  const tasks = [
    ...(await stores.runs.rows()).map((row) => ({ title: row.title, run: () => addRun(row) })),
    ...(await stores.experiments.rows()).map((row) => ({ title: row.title, run: () => addExperiment(row) })),
    ...((await stores.libraries.all()) as { name: string }[]).map((library) => ({
      title: library.name,
      run: () => Promise.resolve(library).then(addLibrary),
    })),
  ];
  for (const [done, { title, run }] of tasks.entries()) {
    onProgress(done, tasks.length);
    await run().catch((error: unknown) => lacks.push(`“${title}” is not in the backup. ${messageOf(error)}`));
    if (writer.unpackedBytes > MAX_BACKUP_BYTES) throw new TooLarge('The backup', MAX_BACKUP_BYTES);
  }
  add(INDEX_FILE, JSON.stringify(index));
  return { zip: new Blob([...parts, ...writer.end()]), index, lacksSecrets };
}
