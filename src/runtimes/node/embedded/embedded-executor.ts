import type { CaseInput, CaseOutput } from '../../../run/confinement.ts';
import type { JobLimits, ProjectFiles, Script, ScriptResult } from '../../../run/runtime.ts';
import type { Site } from '../../../run/site.ts';
import { openSandboxSite } from '../../preview/sandbox-site.ts';
import { collectCase, collectOutput } from '../../sandbox/results.ts';
import { Sandbox } from '../../sandbox/sandbox.ts';
import { Standby } from '../../sandbox/standby.ts';
import type { NodeTestRun, TestFiles } from '../executor.ts';
import { PROJECT } from '../modules/paths.ts';
import type { Supplies } from '../modules/supplies.ts';
import type { Mode } from '../vite/config.ts';
import type { ConfigJob, Launch } from './jobs.ts';
import { diskWith, runInTurn, WORKER_SOURCE as source, workerSource } from './processes.ts';

const MAX_SPARES = 6;
const CONFIG_SECONDS = 20;
const NO_SUPPLIES: Supplies = { declared: {}, archives: [], stripper: null, sqlite: null };

/** Node inside the sandbox. Each test file, script or server gets a worker that has run nothing else. */
export class EmbeddedExecutor {
  readonly #spares = Array.from(
    { length: MAX_SPARES },
    () => new Standby(async () => ({ sandbox: await Sandbox.start(workerSource) })),
  );
  /** The latest project's number of test files: the next check most likely has as many. */
  #expected = 1;

  /** Starts the workers of the next check. */
  async warm(): Promise<void> {
    await Promise.all(this.#spares.slice(0, this.#expected).map((spare) => spare.fill()));
  }

  async test(
    files: ProjectFiles,
    { paths, folders }: TestFiles,
    limits: JobLimits,
    supplies: Supplies,
  ): Promise<NodeTestRun> {
    this.#expected = paths.length;
    const run = await runInTurn(diskWith(files), limits, {
      paths,
      take: (index) => {
        const taking = this.#take(index);
        if (index + 1 < paths.length) void this.#spares[(index + 1) % MAX_SPARES]?.fill();
        return taking;
      },
      run(sandbox, index, disk, options) {
        const path = paths[index] ?? '';
        const cwd = folders.has(path) ? `${PROJECT}/${folders.get(path) ?? ''}` : PROJECT;
        return sandbox.run(
          'test',
          { supplies, source, disk, argv: [`${PROJECT}/${path}`], cwd } satisfies Launch,
          options,
        );
      },
    });
    // Only now, so that starting them does not compete with this check.
    void this.warm();
    return run;
  }

  async run(
    files: ProjectFiles,
    { path, args, stdin }: Script,
    limits: JobLimits,
    supplies: Supplies,
  ): Promise<ScriptResult> {
    const input = { disk: diskWith(files), supplies, source, argv: [path, ...args], stdin };
    return this.#once((sandbox) => collectOutput(sandbox, input, limits));
  }

  async runCases(
    files: ProjectFiles,
    entry: string,
    cases: CaseInput[],
    limits: JobLimits,
    supplies: Supplies,
  ): Promise<CaseOutput[]> {
    const program = { disk: diskWith(files), supplies, source, entry };
    const outputs: CaseOutput[] = [];
    for (const input of cases) {
      const sandbox = await this.#take(0);
      void this.#spares[0]?.fill();
      outputs.push(await collectCase(sandbox, program, input, limits).finally(() => sandbox.end()));
    }
    return outputs;
  }

  /** Resolves to untrusted data. */
  readConfig(files: ProjectFiles, script: string, mode: Mode): Promise<unknown> {
    const job: ConfigJob = { disk: diskWith(files), supplies: NO_SUPPLIES, source, script, mode };
    return this.#once((sandbox) => sandbox.run('config', job, { seconds: CONFIG_SECONDS }));
  }

  async serve(
    files: ProjectFiles,
    entry: string,
    log: (text: string) => void,
    supplies: Supplies,
    env: Launch['env'],
  ): Promise<Site> {
    const input: Launch = { disk: diskWith(files), supplies, source, argv: [entry], env };
    return openSandboxSite(await this.#take(0), input, log).finally(() => void this.warm());
  }

  async #once<T>(job: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    const sandbox = await this.#take(0);
    return job(sandbox).finally(() => {
      sandbox.end();
      void this.warm();
    });
  }

  async #take(index: number): Promise<Sandbox> {
    const spare = this.#spares[index % MAX_SPARES];
    if (!spare) throw new RangeError('There is no such spare.');
    return (await spare.take()).sandbox;
  }
}
