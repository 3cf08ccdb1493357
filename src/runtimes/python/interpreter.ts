import type { Downloads } from '../downloads.ts';
import { Sandbox } from '../sandbox/sandbox.ts';
import { BUNDLED, downloadInterpreter, downloadPackages } from './archives.ts';
import workerSource from './guest/worker.ts?bundle';
import { IMAGES } from './images.ts';
import type { ConfineInput, InstallInput } from './jobs.ts';
import { withDependencies } from './packages.ts';

const START_SECONDS = 180;

/** A booted Python in a sandbox of its own. */
export class Interpreter {
  readonly #installed = new Set<string>();

  private constructor(
    readonly sandbox: Sandbox,
    private readonly downloads: Downloads,
  ) {}

  static async start(
    downloads: Downloads,
    image: keyof typeof IMAGES,
    more: readonly string[] = [],
    preloadMore: string[] = [],
  ): Promise<Interpreter> {
    const packages = [...IMAGES[image].packages, ...more];
    const preload = [...IMAGES[image].modules, ...preloadMore];
    const [core] = await Promise.all([
      downloadInterpreter(downloads),
      downloadPackages(downloads, withDependencies(BUNDLED, packages)),
    ]);
    const interpreter = new Interpreter(await Sandbox.start(workerSource), downloads);
    await interpreter.#prepare('boot', core);
    await interpreter.install(packages, preload);
    return interpreter;
  }

  /** `replaced` names the bundled packages of which `fromIndex` holds another version. */
  async install(
    packages: readonly string[],
    preload: string[],
    fromIndex: Blob | null = null,
    replaced: readonly string[] = [],
  ): Promise<void> {
    const missing = withDependencies(BUNDLED, packages).filter((name) => !this.has(name) && !replaced.includes(name));
    if (missing.length + preload.length === 0 && !fromIndex) return;
    const input: InstallInput = {
      archives: [...(fromIndex ? [fromIndex] : []), ...(await downloadPackages(this.downloads, missing))],
      preload,
    };
    await this.#prepare('install', input);
    for (const name of missing) this.#installed.add(name);
  }

  has(name: string): boolean {
    return this.#installed.has(name);
  }

  confine(input: ConfineInput): Promise<void> {
    return this.#prepare('confine', input);
  }

  /** No project code has run yet, so a failure here is ours, and must not pass for the project's. */
  async #prepare(job: string, input: unknown): Promise<void> {
    try {
      await this.sandbox.run(job, input, { seconds: START_SECONDS });
    } catch (error) {
      throw new Error(`Python could not start in this browser: ${(error as Error).message}`, { cause: error });
    }
  }
}
