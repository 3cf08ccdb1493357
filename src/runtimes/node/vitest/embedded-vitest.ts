import { z } from 'zod';
import type { JobLimits, ProjectFiles } from '../../../run/runtime.ts';
import { MIN_LINT_SECONDS } from '../../sandbox/lint-limit.ts';
import { Sandbox } from '../../sandbox/sandbox.ts';
import { diskWith, runInTurn, WORKER_SOURCE, workerSource } from '../embedded/processes.ts';
import type { VitestJob, VitestLaunch } from '../embedded/jobs.ts';
import type { NodeTestRun } from '../executor.ts';
import { PROJECT } from '../modules/paths.ts';
import type { Needs } from '../packages.ts';
import type { Bundler } from '../vite/bundler.ts';
import { unstoredSnapshots, type VitestPlan } from './plan.ts';

/** Each holds a whole DOM library. */
const MAX_SPARES = 4;
/** They are let go when no check has come for so long. */
const IDLE_MS = 10 * 60_000;

/** A visit to the app takes about this long, and one may follow another. */
const QUIET_MS = 1200;

const answer = z.object({ unstored: z.number() });

interface Spare {
  key: string;
  sandbox: Promise<Sandbox | null>;
}

/** A process that has loaded Vitest, and waits for a test file. */
export async function startVitest(
  needs: Needs,
  environment: string,
  open = () => Sandbox.start(workerSource),
): Promise<Sandbox> {
  const [supplies, sandbox] = [await needs.withVitest(), await open()];
  const launch: VitestLaunch = { supplies, source: WORKER_SOURCE, environment };
  await sandbox.run('loadVitest', launch, { seconds: MIN_LINT_SECONDS });
  return sandbox;
}

/** Vitest in the sandbox. Loading it and jsdom is most of a test file's time, so that is done ahead. */
export class EmbeddedVitest {
  #spares: Spare[] = [];
  #warming: ReturnType<typeof setTimeout> | undefined;
  #next: (() => void) | undefined;
  #idle: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly bundler: Bundler) {}

  async test(
    files: ProjectFiles,
    needs: Needs,
    { jobs, findings }: VitestPlan,
    limits: JobLimits,
  ): Promise<NodeTestRun> {
    const environments = jobs.map(({ environment }) => environment.name);
    const own = [...findings];
    this.#next = undefined;
    const run = await runInTurn(diskWith(files), limits, {
      paths: jobs.map(({ file }) => file.slice(PROJECT.length + 1)),
      take: (index) => {
        this.#prepare(needs, environments.slice(index, index + 2));
        return this.#take(needs, environments[index] ?? '');
      },
      run: async (sandbox, index, disk, options) => {
        const [job, port] = [jobs[index] as VitestPlan['jobs'][number], await this.bundler.openPort()];
        const given = await sandbox.run('vitest', { ...job, disk, port } satisfies VitestJob, {
          ...options,
          transfer: [port],
        });
        if (answer.safeParse(given).data?.unstored) own.push(unstoredSnapshots(job.file.slice(PROJECT.length + 1)));
        return given;
      },
    });
    this.#next = () => this.#prepare(needs, environments.slice(0, MAX_SPARES));
    return { ...run, findings: [...own, ...run.findings] };
  }

  /** Starts the processes of the next check, which most likely has the test files of the last, once nothing else is going on. */
  warmWhenIdle(): void {
    clearTimeout(this.#warming);
    this.#warming = setTimeout(() => {
      this.#next?.();
      this.#next = undefined;
    }, QUIET_MS);
  }

  #prepare(needs: Needs, environments: string[]): void {
    const wanted = environments.map((name) => `${name} ${needs.key}`);
    const unclaimed = [...this.#spares];
    const claimed = wanted.map((key, index): Spare => {
      const at = unclaimed.findIndex((spare) => spare.key === key);
      const [known] = at < 0 ? [] : unclaimed.splice(at, 1);
      return known ?? { key, sandbox: startVitest(needs, environments[index] ?? '').catch(() => null) };
    });
    const usable = unclaimed.filter(({ key }) => key.endsWith(needs.key));
    this.#keepOnly([...claimed, ...usable].slice(0, MAX_SPARES));
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => this.#keepOnly([]), IDLE_MS);
  }

  #keepOnly(kept: Spare[]): void {
    for (const spare of this.#spares) if (!kept.includes(spare)) void spare.sandbox.then((sandbox) => sandbox?.end());
    this.#spares = kept;
  }

  async #take(needs: Needs, environment: string): Promise<Sandbox> {
    const sandbox = await this.#spares.shift()?.sandbox;
    return sandbox && (await sandbox.isAlive()) ? sandbox : startVitest(needs, environment);
  }
}
