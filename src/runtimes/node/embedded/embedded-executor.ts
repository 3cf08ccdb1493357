import type { TestResult } from '../../../run/check.ts';
import type { Finding } from '../../../run/findings.ts';
import type { CaseInput, CaseOutput } from '../../../run/confinement.ts';
import type { JobLimits, ProjectFiles, Script, ScriptResult } from '../../../run/runtime.ts';
import type { Downloads } from '../../downloads.ts';
import { openSandboxSite } from '../../preview/sandbox-site.ts';
import type { Site } from '../../../run/site.ts';
import { collectCase, collectOutput, collectTests } from '../../sandbox/results.ts';
import { JobAborted, Sandbox, type JobOptions } from '../../sandbox/sandbox.ts';
import { Standby } from '../../sandbox/standby.ts';
import type { Executor, NodeTestRun, TestFiles } from '../executor.ts';
import { PROJECT } from '../modules/paths.ts';
import { needsOf, type Supplies } from '../packages.ts';
import workerSource from './guest/worker.ts?bundle';
import type { Launch } from './jobs.ts';
import { SharedDisk } from './shared-files.ts';

const MAX_SPARES = 6;

/** Packages that are folders of the project, as after `npm link`. */
type Linked = Supplies['declared'];

function markedIfUnsupported(test: TestResult): TestResult {
  const isOurs = /embedded Node runtime|(with|in) this runtime/.test(`${test.message ?? ''}${test.detail ?? ''}`);
  return test.outcome === 'failed' && isOurs ? { ...test, isUnsupported: true } : test;
}

/** Node inside the sandbox. Each test file, script or server gets a worker that has run nothing else. */
export class EmbeddedExecutor implements Executor {
  readonly #spares = Array.from(
    { length: MAX_SPARES },
    () => new Standby(async () => ({ sandbox: await Sandbox.start(workerSource) })),
  );
  readonly #source = new Blob([workerSource]);
  /** The latest project's number of test files: the next check most likely has as many. */
  #expected = 1;

  constructor(private readonly downloads: Downloads) {}

  /** Starts the workers of the next check. */
  async warm(): Promise<void> {
    await Promise.all(this.#spares.slice(0, this.#expected).map((spare) => spare.fill()));
  }

  async test(
    files: ProjectFiles,
    { paths, folders }: TestFiles,
    limits: JobLimits,
    linked?: Linked,
  ): Promise<NodeTestRun> {
    const { launch, findings } = await this.#prepare(files, linked);
    const disk = new SharedDisk(launch.disk);
    this.#expected = paths.length;
    const runEach = async (job: string, _: unknown, options: JobOptions): Promise<void> => {
      // The limit is for the project's code, so waiting for a worker does not count.
      let { seconds } = options;
      for (const [index, path] of paths.entries()) {
        const taking = this.#take(index);
        if (index + 1 < paths.length) void this.#spares[(index + 1) % MAX_SPARES]?.fill();
        const sandbox = await taking;
        const start = performance.now();
        const cwd = folders.has(path) ? `${PROJECT}/${folders.get(path) ?? ''}` : PROJECT;
        const input: Launch = { ...launch, disk: disk.image, argv: [`${PROJECT}/${path}`], cwd };
        disk.add(path, await sandbox.run(job, input, { ...options, seconds }).finally(() => sandbox.end()));
        seconds -= (performance.now() - start) / 1000;
      }
    };
    const run: Sandbox['run'] = (...args) =>
      runEach(...args).catch((error: unknown) => {
        const isTimeout = error instanceof JobAborted && error.reason === 'timeout';
        throw isTimeout ? new JobAborted('timeout', `Timed out after ${limits.seconds} s`) : error;
      });
    const result = await collectTests({ run }, null, limits);
    // Only now, so that starting them does not compete with this check.
    void this.warm();
    return {
      ...result,
      tests: result.tests.map(markedIfUnsupported),
      notes: [],
      findings: [...findings, ...disk.findings()],
    };
  }

  async run(
    files: ProjectFiles,
    { path, args, stdin }: Script,
    limits: JobLimits,
    linked?: Linked,
  ): Promise<ScriptResult> {
    const { launch } = await this.#prepare(files, linked);
    const sandbox = await this.#take(0);
    return collectOutput(sandbox, { ...launch, argv: [path, ...args], stdin }, limits).finally(() => {
      sandbox.end();
      void this.warm();
    });
  }

  async runCases(
    files: ProjectFiles,
    entry: string,
    cases: CaseInput[],
    limits: JobLimits,
    linked: Linked,
  ): Promise<CaseOutput[]> {
    const { launch } = await this.#prepare(files, linked);
    const outputs: CaseOutput[] = [];
    for (const input of cases) {
      const sandbox = await this.#take(0);
      void this.#spares[0]?.fill();
      outputs.push(await collectCase(sandbox, { ...launch, entry }, input, limits).finally(() => sandbox.end()));
    }
    return outputs;
  }

  async serve(files: ProjectFiles, entry: string, log: (text: string) => void): Promise<Site> {
    const { launch, findings } = await this.#prepare(files);
    for (const { message } of findings) log(`${message}\n`);
    return openSandboxSite(await this.#take(0), { ...launch, argv: [entry] }, log);
  }

  async #take(index: number): Promise<Sandbox> {
    const spare = this.#spares[index % MAX_SPARES];
    if (!spare) throw new RangeError('There is no such spare.');
    return (await spare.take()).sandbox;
  }

  async #prepare(
    files: ProjectFiles,
    linked: Linked = {},
  ): Promise<{ launch: Omit<Launch, 'argv'>; findings: Finding[] }> {
    const { supplies, findings } = await needsOf(files, this.downloads);
    const disk: Launch['disk'] = new Map(
      [...files].map(([path, content]) => [`${PROJECT}/${path}`, { kind: 'file', content }]),
    );
    const declared = { ...supplies.declared, ...linked };
    return { launch: { disk, supplies: { ...supplies, declared }, source: this.#source }, findings };
  }
}
