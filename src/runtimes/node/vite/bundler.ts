import pLimit from 'p-limit';
import type { LintError } from '../../../run/check.ts';
import type { ProjectFiles } from '../../../run/runtime.ts';
import type { Downloads } from '../../downloads.ts';
import { MIN_LINT_SECONDS } from '../../sandbox/lint-limit.ts';
import { Sandbox } from '../../sandbox/sandbox.ts';
import { downloadArchive } from '../archives.ts';
import type { BuildInput, Built } from './jobs.ts';

/** esbuild and Tailwind, in a lasting sandbox. No project code runs there, so its answers need no checking. */
export class Bundler {
  readonly #inTurn = pLimit(1);
  #sandbox: Sandbox | undefined;

  constructor(private readonly downloads: Downloads) {}

  async warm(): Promise<void> {
    await this.#run('ping', null);
  }

  build(input: BuildInput): Promise<Built> {
    return this.#run('build', input);
  }

  configScript(files: ProjectFiles, path: string): Promise<string | LintError[]> {
    return this.#run('configScript', { files, path });
  }

  /** On which a test's process can have files transformed. */
  async openPort(): Promise<MessagePort> {
    const { port1, port2 } = new MessageChannel();
    await this.#run('serveTransforms', { port: port1 }, [port1]);
    return port2;
  }

  async #start(): Promise<Sandbox> {
    const [{ default: source }, wasm] = await Promise.all([
      import('./guest/worker.ts?bundle'),
      downloadArchive(this.downloads, 'bundler'),
    ]);
    const sandbox = await Sandbox.start(source);
    await sandbox.run('start', wasm, { seconds: MIN_LINT_SECONDS });
    return sandbox;
  }

  #run<Answer>(job: string, input: unknown, transfer: Transferable[] = []): Promise<Answer> {
    return this.#inTurn(async () => {
      if (!this.#sandbox || !(await this.#sandbox.isAlive(MIN_LINT_SECONDS / 4))) this.#sandbox = await this.#start();
      return (await this.#sandbox.run(job, input, { seconds: MIN_LINT_SECONDS, transfer })) as Answer;
    });
  }
}
