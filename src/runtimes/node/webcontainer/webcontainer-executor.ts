import { z } from 'zod';
import type { Finding } from '../../../run/findings.ts';
import { pathProblem } from '../../../run/paths.ts';
import type { JobLimits, ProjectFiles, Script, ScriptResult } from '../../../run/runtime.ts';
import type { HostedSite } from '../../../run/site.ts';
import { abortedRun, collectOutput, collectTests, type TestRun } from '../../sandbox/results.ts';
import { JobAborted, type JobOptions } from '../../sandbox/sandbox.ts';
import { workspacesOf } from '../workspaces.ts';
import type { Executor, NodeTestRun, TestFiles } from '../executor.ts';
import type { Container, Job } from './container.ts';
import { ContainerLost } from './container-lost.ts';
import { followOutput } from './follow-output.ts';
import type { NodeJob } from './guest/run-node.ts';
import { installed, openHostedSite, type Served } from './hosted-site.ts';
import { InstallFailed } from './installation.ts';
import { orKill, readOutput } from './process.ts';
import { readVitestReport } from './vitest-report.ts';

/** Away from the usual ports, which a test might take while the preview is open. */
const FIRST_PREVIEW_PORT = 24_100;
const LAST_NOTICE = '{"running":null}';
const BLAME_NOTE =
  'A test that never yields is not reported as started, so the endless loop may be in a test after the one named.';

export interface TerminalSize {
  cols: number;
  rows: number;
}

export interface Shell {
  write(text: string): void;
  resize(size: TerminalSize): void;
  close(): void;
  exited: Promise<unknown>;
}

const FOLDER_NOTE = 'The workspaces’ tests ran in the project’s folder, and not each in its own.';

const linksOf = (files: ProjectFiles): NodeJob['links'] =>
  workspacesOf(files).flatMap(({ name, folder }) => (pathProblem(name) === null ? { name, folder } : []));

/** `node --test` reads each path as a pattern. */
function asPattern(path: string): string {
  return `./${path.replaceAll(/[[(]/g, '[$&]')}`;
}

/** Runs Node in a WebContainer. Input and results go through files: its streams and exit codes are not reliable. */
export class WebContainerExecutor implements Executor {
  #previews = 0;

  constructor(private readonly container: Container) {}

  async test(files: ProjectFiles, { paths, folders }: TestFiles, limits: JobLimits): Promise<NodeTestRun> {
    const args = [
      '--test',
      '--test-concurrency=1',
      `--test-reporter=${this.container.tool('reporter')}`,
      '--test-reporter-destination=../notices.jsonl',
      ...paths.map(asPattern),
    ];
    const runTests = async (job: Job, { onNotice }: JobOptions): Promise<void> => {
      const ending = await this.#runNode(job, { args, stdin: '', links: linksOf(files) }, limits);
      const lines = (await job.read('notices.jsonl')).split('\n').slice(0, -1);
      try {
        for (const line of lines) onNotice?.(JSON.parse(line));
      } catch {
        throw new JobAborted('crash', 'The test runner wrote a result that makes no sense');
      }
      if (ending instanceof JobAborted) throw ending;
      const isExplained = ending === 0 || lines.some((line) => line.includes('"outcome":"failed"'));
      if (lines.at(-1) !== LAST_NOTICE || !isExplained)
        throw new JobAborted('crash', `node --test broke off: ${(await job.read('output.txt')).trim().slice(-500)}`);
    };
    const run = await this.#collect(files, limits, runTests);
    const notes = [
      ...(run.aborted?.startsWith('Timed out') ? [BLAME_NOTE] : []),
      ...(folders.size > 0 ? [FOLDER_NOTE] : []),
    ];
    return { ...run, notes, findings: [] };
  }

  /** The project's own Vitest, with these arguments. */
  async vitest(
    files: ProjectFiles,
    given: string[],
    variables: Record<string, string>,
    limits: JobLimits,
  ): Promise<NodeTestRun> {
    const reporter = `--reporter=${this.container.tool('vitest-reporter')}`;
    const args = [
      installed('vitest/vitest.mjs'),
      'run',
      reporter,
      '--includeTaskLocation',
      '--passWithNoTests',
      ...given,
    ];
    const findings: Finding[] = [];
    const runTests = async (job: Job, { onNotice }: JobOptions): Promise<void> => {
      const ending = await this.#runNode(job, { args, stdin: '', variables, links: linksOf(files) }, limits);
      if (ending instanceof JobAborted) throw ending;
      const report = await job
        .read('vitest.json')
        .then(readVitestReport)
        .catch((error: unknown) => (error instanceof ContainerLost ? Promise.reject(error) : null));
      for (const result of report?.results ?? []) onNotice?.({ result });
      findings.push(...(report?.findings ?? []));
      if (!report || (ending !== 0 && !report.results.some(({ outcome }) => outcome === 'failed')))
        throw new JobAborted('crash', `Vitest broke off: ${(await job.read('output.txt')).trim().slice(0, 700)}`);
    };
    return { ...(await this.#collect(files, limits, runTests)), notes: [], findings };
  }

  async #collect(
    files: ProjectFiles,
    limits: JobLimits,
    runTests: (job: Job, options: JobOptions) => Promise<void>,
  ): Promise<TestRun> {
    try {
      return await this.#once(files, limits, (job) =>
        collectTests({ run: (_name, _input, options) => runTests(job, options) }, null, limits),
      );
    } catch (error) {
      if (error instanceof InstallFailed) return abortedRun(error.message, null);
      throw error;
    }
  }

  async run(files: ProjectFiles, { path, args, stdin }: Script, limits: JobLimits): Promise<ScriptResult> {
    const command = {
      args: [`--import=${this.container.tool('merge-output')}`, `./${path}`, ...args],
      stdin,
      links: linksOf(files),
    };
    const runScript = async (job: Job, { onNotice }: JobOptions): Promise<number> => {
      const running = this.#runNode(job, command, limits);
      if (limits.onOutput) await followOutput(job, running, (text) => onNotice?.(text));
      const ending = await running;
      if (!limits.onOutput) onNotice?.(await job.read('output.txt'));
      if (ending instanceof JobAborted) throw ending;
      return ending;
    };
    try {
      return await this.#once(files, limits, (job) =>
        collectOutput({ run: (_name, _input, options) => runScript(job, options) }, null, limits),
      );
    } catch (error) {
      if (error instanceof InstallFailed) return { output: '', exitCode: null, aborted: error.message };
      throw error;
    }
  }

  serve(files: ProjectFiles, served: Served, log: (text: string) => void): Promise<HostedSite | null> {
    const port = FIRST_PREVIEW_PORT + this.#previews++;
    return this.container.withJob(files, undefined, (job) =>
      openHostedSite(this.container, job, files, { ...served, port }, log),
    );
  }

  /** A shell in a copy of the project. */
  openShell(files: ProjectFiles, terminal: TerminalSize, show: (text: string) => void): Promise<Shell> {
    return this.container.withJob(files, undefined, async (job) => {
      const shell = await job.spawn('jsh', [], { terminal });
      readOutput(shell, show);
      const input = shell.input.getWriter();
      return {
        write: (text) => void input.write(text),
        resize: (size) => shell.resize(size),
        close: () => shell.kill(),
        exited: shell.exit.finally(() => job.remove()),
      };
    });
  }

  #once<T>(files: ProjectFiles, { signal }: JobLimits, use: (job: Job) => Promise<T>): Promise<T> {
    return this.container.withJob(files, signal, (job) => use(job).finally(() => job.remove()));
  }

  /** Node's exit code, or why there is none. */
  async #runNode(job: Job, command: NodeJob, limits: JobLimits): Promise<number | JobAborted> {
    await job.write('job.json', JSON.stringify(command));
    const runner = await job.spawn('node', [this.container.tool('run-node')], { output: false });
    try {
      await orKill(runner, runner.exit, limits);
    } catch (error) {
      if (error instanceof JobAborted) return error;
      throw error;
    }
    const exitCode = z
      .string()
      .regex(/^\d{1,3}$/)
      .safeParse(await job.read('exit-code.txt')).data;
    return exitCode === undefined ? new JobAborted('crash', 'The process was killed') : Number(exitCode);
  }
}
