// The folders inside the WebContainer:
//   tools/                    our scripts
//   source/                   the latest files, in which nothing runs
//   packages-N/               one set of dependencies, installed
//   packages-N/job-M/project  a copy of source/ for one job, which finds node_modules above itself
import type { SpawnOptions, WebContainer, WebContainerProcess } from '@webcontainer/api';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { ProjectFiles } from '../../../run/runtime.ts';
import { JobAborted } from '../../sandbox/sandbox.ts';
import { ContainerLost } from './container-lost.ts';
import copyProject from './guest/copy-project.ts?stripped';
import mergeOutput from './guest/merge-output.ts?stripped';
import reporter from './guest/reporter.ts?stripped';
import runNode from './guest/run-node.ts?stripped';
import stripTypes from './guest/strip-types.ts?stripped';
import vitestReporter from './guest/vitest-reporter.ts?stripped';
import { inTime } from './in-time.ts';
import { installationFiles, installError, InstallFailed } from './installation.ts';
import { orKill, plainText, readOutput } from './process.ts';

const INSTALL_SECONDS = 300;
const MAX_INSTALL_OUTPUT = 20_000;
/** They are held in memory. A few are kept, since two runs may take turns. */
const MAX_INSTALLATIONS = 3;

const TOOLS = {
  'copy-project': copyProject,
  'merge-output': mergeOutput,
  reporter,
  'run-node': runNode,
  'strip-types': stripTypes,
  'vitest-reporter': vitestReporter,
};

/** Called as `npm install` starts and ends. */
export type OnInstall = (isBusy: boolean) => void;

interface Installation {
  folder: string;
  jobs: number;
}

/** A clean copy of a project, with a folder around it for the job's own files. */
export interface Job {
  /** Runs in the project's folder. */
  spawn(command: string, args: string[], options?: SpawnOptions): Promise<WebContainerProcess>;
  write(name: string, text: string): Promise<void>;
  /** Writes a file of the project, or deletes it. */
  change(path: string, content: string | Uint8Array | undefined): Promise<void>;
  /** Untrusted, and empty if there is no such file. */
  read(name: string): Promise<string>;
  remove(): void;
}

/** Makes clean copies of projects in a WebContainer, with as little writing and installing as it can. */
export class Container {
  #source = new Map<string, string | Uint8Array>();
  readonly #installations = new Map<string, Installation>();
  #env: Record<string, string> = {};
  #serial = 0;
  readonly #inTurn = pLimit(1);
  #crash: ContainerLost | null = null;

  private constructor(
    private readonly api: WebContainer,
    private readonly onInstall: OnInstall,
  ) {
    api.on('error', ({ message }) => {
      this.#crash = new ContainerLost(`WebContainers crashed (${z.string().catch('').parse(message).slice(0, 200)})`);
    });
  }

  static async open(api: WebContainer, onInstall: OnInstall): Promise<Container> {
    const container = new Container(api, onInstall);
    await inTime(api.fs.mkdir('source'));
    await Promise.all(Object.entries(TOOLS).map(([name, text]) => container.#write(`tools/${name}.mjs`, text)));
    return container;
  }

  tool(name: keyof typeof TOOLS): string {
    return `${this.api.workdir}/tools/${name}.mjs`;
  }

  /** From now on every Node process loads TypeScript with this copy of amaro. */
  async addStripper(source: string): Promise<void> {
    await this.#write('tools/amaro.cjs', source);
    this.#env = { NODE_OPTIONS: `--import=${this.tool('strip-types')}` };
  }

  onServerReady(listener: (url: string) => void): () => void {
    return this.api.on('server-ready', (_port, url) => listener(url));
  }

  /** Jobs take turns until `use` settles, since they share one set of ports. The caller removes the job. */
  withJob<T>(files: ProjectFiles, signal: AbortSignal | undefined, use: (job: Job) => Promise<T>): Promise<T> {
    const turn = this.#inTurn(async () => {
      signal?.throwIfAborted();
      if (this.#crash) throw this.#crash;
      await this.#mirror(files);
      return use(await this.#newJob(await this.#install(files, signal)));
    });
    return turn.then(
      (result) => (this.#crash ? Promise.reject(this.#crash) : result),
      (error: unknown) => Promise.reject(this.#crash ?? (error as Error)),
    );
  }

  async #write(path: string, content: string | Uint8Array): Promise<void> {
    await inTime(this.api.fs.mkdir(path.slice(0, path.lastIndexOf('/')), { recursive: true }));
    await inTime(this.api.fs.writeFile(path, content));
  }

  #remove(path: string): Promise<void> {
    return inTime(this.api.fs.rm(path, { recursive: true, force: true }));
  }

  async #mirror(files: ProjectFiles): Promise<void> {
    for (const path of [...this.#source.keys()].filter((each) => !files.has(each))) {
      this.#source.delete(path);
      await this.#remove(`source/${this.#topmostUnused(path)}`);
    }
    for (const [path, content] of files) {
      if (isSame(this.#source.get(path), content)) continue;
      await this.#write(`source/${path}`, content);
      this.#source.set(path, content);
    }
  }

  /** A deleted file takes with it the folders that it leaves empty. */
  #topmostUnused(path: string): string {
    const kept = [...this.#source.keys()];
    const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
    return folders.find((folder) => !kept.some((other) => other.startsWith(`${folder}/`))) ?? path;
  }

  async #install(files: ProjectFiles, signal: AbortSignal | undefined): Promise<Installation> {
    const inputs = installationFiles(files);
    const key = JSON.stringify(inputs);
    const installation = this.#installations.get(key) ?? { folder: `packages-${++this.#serial}`, jobs: 0 };
    // Deleting and setting again keeps the map in order of use.
    if (!this.#installations.delete(key) && inputs.length > 0) {
      for (const [name, text] of inputs) await this.#write(`${installation.folder}/${name}`, text);
      this.onInstall(true);
      try {
        await this.#runNpm(installation.folder, signal);
      } catch (error) {
        await this.#remove(installation.folder);
        throw error;
      } finally {
        this.onInstall(false);
      }
    }
    this.#installations.set(key, installation);
    for (const [oldKey, { folder, jobs }] of [...this.#installations].slice(0, -MAX_INSTALLATIONS)) {
      if (jobs > 0) continue;
      this.#installations.delete(oldKey);
      await this.#remove(folder);
    }
    return installation;
  }

  async #runNpm(cwd: string, signal: AbortSignal | undefined): Promise<void> {
    const npm = await inTime(this.api.spawn('npm', ['install', '--no-audit', '--no-fund', '--no-progress'], { cwd }));
    let output = '';
    readOutput(npm, (text) => (output = (output + text).slice(-MAX_INSTALL_OUTPUT)));
    const exitCode = await orKill(npm, npm.exit, { seconds: INSTALL_SECONDS, signal }).catch((error: unknown) => {
      throw error instanceof JobAborted ? new InstallFailed(`npm install failed: ${error.message}`) : error;
    });
    if (exitCode !== 0) throw installError(plainText(output));
  }

  async #newJob(installation: Installation): Promise<Job> {
    const { api } = this;
    const folder = `${installation.folder}/job-${++this.#serial}`;
    const copying = await inTime(api.spawn('node', [this.tool('copy-project'), 'source', folder], { output: false }));
    if ((await inTime(copying.exit)) !== 0) throw new ContainerLost('WebContainers could not copy the project');
    installation.jobs++;
    const env = { ...this.#env, TMPDIR: `${api.workdir}/${folder}/tmp` };
    return {
      spawn: (command, args, options) =>
        inTime(api.spawn(command, args, { ...options, cwd: `${folder}/project`, env: { ...env, ...options?.env } })),
      write: (name, text) => this.#write(`${folder}/${name}`, text),
      change: (path, content) =>
        content === undefined
          ? this.#remove(`${folder}/project/${path}`)
          : this.#write(`${folder}/project/${path}`, content),
      read: async (name) =>
        z
          .string()
          .catch('')
          .parse(await inTime(api.fs.readFile(`${folder}/${name}`, 'utf-8').catch(() => ''))),
      remove: () => {
        installation.jobs--;
        this.#remove(folder).catch(() => undefined);
      },
    };
  }
}

export function isSame(old: string | Uint8Array | undefined, content: string | Uint8Array | undefined): boolean {
  if (typeof old !== 'object' || typeof content !== 'object') return old === content;
  return old.length === content.length && old.every((byte, index) => byte === content[index]);
}
