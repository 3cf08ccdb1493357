// Trials of a Node or web project. They run in the sandbox, wherever its checks do.
import { fileOf } from '../../run/check.ts';
import type { JobLimits, ProjectFiles, Trials } from '../../run/runtime.ts';
import type { Trial, TrialRun } from '../../run/trials.ts';
import type { JobOptions, Sandbox } from '../sandbox/sandbox.ts';
import { collectTrial } from '../sandbox/trial.ts';
import { LANES } from '../sandbox/turns.ts';
import type { Launch, VitestJob } from './embedded/jobs.ts';
import { diskWith, inTurn, WORKER_SOURCE } from './embedded/processes.ts';
import { ReusableWorker } from './embedded/reusable.ts';
import { SharedDisk } from './embedded/shared-files.ts';
import type { TestFiles } from './executor.ts';
import { PROJECT } from './modules/paths.ts';
import type { Needs } from './packages.ts';
import type { Bundler } from './vite/bundler.ts';
import { startVitest } from './vitest/embedded-vitest.ts';
import type { VitestPlan } from './vitest/plan.ts';

/** Vitest knows a test by its suites' names and its own, with spaces between. */
function patternFor(ids: readonly string[]): RegExp {
  const patterns = ids.map((id) =>
    id
      .slice(id.indexOf('::') + 2)
      .replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      .replaceAll('::', '(?:::| )')
      .replace(/ \\\(\d+\\\)$/, '(?:$&)?'),
  );
  return new RegExp(`^ ?(?:${patterns.join('|')})$`);
}

export class NodeTrials implements Trials {
  readonly lanes = LANES;
  readonly #idle: ReusableWorker[] = [];
  #isClosed = false;

  constructor(
    private readonly files: ProjectFiles,
    private readonly needs: Needs,
    private readonly plan: TestFiles & Pick<VitestPlan, 'jobs'>,
    private readonly bundler: Bundler,
  ) {}

  async run(trial: Trial, limits: JobLimits): Promise<TrialRun> {
    const worker = this.#idle.pop() ?? new ReusableWorker();
    const run = await this.#runIn(worker, trial, limits).catch((error: unknown) => {
      worker.end();
      throw error;
    });
    if (run.aborted || this.#isClosed) worker.end();
    this.#idle.push(worker);
    return run;
  }

  #runIn(worker: ReusableWorker, trial: Trial, limits: JobLimits): Promise<TrialRun> {
    const { changed, paths: wanted, tests, stopsAtFailure, maxTurns } = trial;
    const rules = { stopsAtFailure, maxTurns };
    const { needs, plan } = this;
    const processes = [
      ...plan.jobs.map((job) => ({ path: job.file.slice(PROJECT.length + 1), job })),
      ...plan.paths.map((path) => ({ path, job: null })),
    ].filter(({ path }) => wanted?.includes(path) ?? true);
    const disk = new SharedDisk(diskWith(new Map([...this.files, ...changed])));
    const runEach = (options: JobOptions): Promise<void> =>
      inTurn(disk, options, {
        paths: processes.map(({ path }) => path),
        take(index) {
          const job = processes[index]?.job;
          const open = (): Promise<Sandbox> => worker.openProcess();
          return job ? startVitest(needs, job.environment.name, open) : open();
        },
        run: async (sandbox, index, image, given) => {
          const { path = '', job } = processes[index] ?? {};
          const only = tests?.filter((id) => fileOf(id) === path);
          if (!job) {
            const cwd = [PROJECT, plan.folders.get(path) ?? []].flat().join('/');
            const launch = {
              supplies: needs.supplies,
              source: WORKER_SOURCE,
              disk: image,
              cwd,
              trial: { ...rules, only },
            };
            return sandbox.run('test', { ...launch, argv: [`${PROJECT}/${path}`] } satisfies Launch, given);
          }
          const [port, testNamePattern] = [await this.bundler.openPort(), only && patternFor(only)];
          const input: VitestJob = {
            ...job,
            options: { ...job.options, testNamePattern },
            disk: image,
            port,
            trial: rules,
          };
          return sandbox.run('vitest', input, { ...given, transfer: [port] });
        },
      });
    return collectTrial(runEach, limits, trial.testSeconds, stopsAtFailure);
  }

  close(): void {
    this.#isClosed = true;
    for (const worker of this.#idle) worker.end();
  }
}
