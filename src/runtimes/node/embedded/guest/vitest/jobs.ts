// The jobs of a project that uses Vite or Vitest.
import { messageOf } from '../../../../../util/message-of.ts';
import type { Notify } from '../../../../sandbox/serve-jobs.ts';
import type { ModuleLoader } from '../../../modules/loader.ts';
import type { ConfigJob, Launch, VitestJob, VitestLaunch } from '../../jobs.ts';
import { process } from '../builtins/process-object.ts';
import { written } from '../builtins/volume.ts';
import { applyChanges, changesSince } from '../disk-image.ts';
import { loop } from '../event-loop.ts';
import { openProcess, USUAL_ENV } from '../launch.ts';
import { ended, live } from '../life.ts';
import { inTrial } from '../probes.ts';
import { printingReport } from '../test-runner/report.ts';
import { readConfig } from './read-config.ts';
import { loadVitest, runVitest, VITEST_ENV } from './run.ts';

let waiting: { loader: ModuleLoader; launch: VitestLaunch } | undefined;
let lastWords = '';

/** A process with no script, which lives until its worker is ended. */
async function openIdle(input: Omit<Launch, 'argv'>): Promise<ModuleLoader> {
  const print = (text: string): void => void (lastWords = text);
  const decoder = new TextDecoder();
  const loader = await openProcess(
    { ...input, argv: [] },
    (_, bytes) => print(decoder.decode(bytes)),
    printingReport(print),
  );
  loop.hold(loader, 'a job');
  live(() => Promise.resolve());
  return loader;
}

const unlessEnded = <T>(work: Promise<T>): Promise<T> =>
  Promise.race([
    work,
    ended.then((code) => Promise.reject(new Error(`The process exited with code ${code}. ${lastWords}`.trim()))),
  ]);

export const viteJobs = {
  async config({ script, mode, ...input }: ConfigJob): Promise<object> {
    const loader = await openIdle(input);
    return unlessEnded(readConfig(loader, script, mode)).catch((error: unknown) => ({ error: messageOf(error) }));
  },

  async loadVitest(launch: VitestLaunch): Promise<void> {
    const loader = await openIdle({ ...launch, disk: new Map(), env: { ...USUAL_ENV, ...VITEST_ENV } });
    await unlessEnded(loadVitest(loader, launch.environment));
    waiting = { loader, launch };
  },

  async vitest(job: VitestJob, notify: Notify): Promise<object> {
    if (!waiting) throw new Error('Vitest is not loaded.');
    loop.ports.add(job.port);
    applyChanges(job.disk);
    written.clear();
    process.argv = [process.execPath, 'vitest'];
    const unstored = await unlessEnded(
      runVitest(waiting.loader, waiting.launch.supplies.declared, job, inTrial(notify, job.trial)),
    );
    // Snapshots that Vitest writes are no test's own doing.
    const own = [...written].filter((path) => !path.endsWith('.snap') && path !== job.file);
    return { changes: changesSince(job.disk), written: own, unstored };
  },
};
