import { z } from 'zod';
import { pathProblem } from '../../../run/paths.ts';
import type { JobLimits, ProjectFiles, Script, ScriptResult } from '../../../run/runtime.ts';
import type { HostedSite } from '../../../run/site.ts';
import { abortedRun, collectOutput, collectTests } from '../../sandbox/results.ts';
import { JobAborted, type JobOptions } from '../../sandbox/sandbox.ts';
import { workspacesOf } from '../workspaces.ts';
import type { Executor, NodeTestRun, TestFiles } from '../executor.ts';
import type { Container, Job } from './container.ts';
import { followOutput } from './follow-output.ts';
import type { NodeJob } from './guest/run-node.ts';
import { InstallFailed } from './installation.ts';
import { kill, orKill, plainText, readOutput } from './process.ts';

const LISTEN_SECONDS = 30;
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

/** The address goes into a frame that keeps its origin, so it must never be the page's own. */
function previewAddress(url: string): string {
  const address = URL.parse(url);
  if (!address || !/^https?:$/.test(address.protocol) || address.origin === location.origin)
    throw new Error('WebContainers gave an address for the preview that cannot be used.');
  return address.href;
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
    try {
      const run = await this.#once(files, limits, (job) =>
        collectTests({ run: (_name, _input, options) => runTests(job, options) }, null, limits),
      );
      const notes = [
        ...(run.aborted?.startsWith('Timed out') ? [BLAME_NOTE] : []),
        ...(folders.size > 0 ? [FOLDER_NOTE] : []),
      ];
      return { ...run, notes, findings: [] };
    } catch (error) {
      if (error instanceof InstallFailed) return { ...abortedRun(error.message, null), notes: [], findings: [] };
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

  /** Null if the script ends without listening. */
  serve(files: ProjectFiles, entry: string, log: (text: string) => void): Promise<HostedSite | null> {
    return this.container.withJob(files, undefined, async (job) => {
      const ready = Promise.withResolvers<string>();
      const stopListening = this.container.onServerReady(ready.resolve);
      const server = await job.spawn('node', [`./${entry}`], { env: { PORT: FIRST_PREVIEW_PORT + this.#previews++ } });
      let output = '';
      readOutput(server, (text) => {
        output = (output + plainText(text)).slice(-2000);
        log(plainText(text));
      });
      const exited = server.exit.finally(() => job.remove());
      const url = await orKill(server, Promise.race([ready.promise.then(previewAddress), exited]), {
        seconds: LISTEN_SECONDS,
      }).finally(stopListening);
      if (typeof url === 'string')
        return { name: entry, url, exited, close: () => void kill(server).catch(() => undefined) };
      if (url === 0) return null;
      throw new Error(`${entry} ended before it listened.\n${output.trim()}`);
    });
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
