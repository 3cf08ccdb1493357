import type { ProjectFiles } from '../../run/runtime.ts';
import type { Downloads } from '../downloads.ts';
import { Sandbox } from '../sandbox/sandbox.ts';
import { BUNDLED, downloadInterpreter, downloadPackages, downloadSnapshot } from './archives.ts';
import workerSource from './guest/worker.ts?bundle';
import { IMAGES, type Image, type Snapshot } from './images.ts';
import type { BootInput, ConfineInput, InstallInput } from './jobs.ts';
import { withDependencies } from './packages.ts';

const START_SECONDS = 180;
const ROLL_BACK_SECONDS = 10;

export interface Packages {
  bundled: string[];
  /** Those from the index. The same packages give the same object. */
  archive: Blob | null;
  /** The packages in the archive. One that is also bundled takes the bundled one's place. */
  fetched: string[];
}

/** A booted Python in a sandbox of its own. */
export class Interpreter {
  readonly #installed = new Set<string>();
  #fromIndex: Blob | null = null;
  #hasCheckpoint = false;

  private constructor(
    readonly sandbox: Sandbox,
    private readonly downloads: Downloads,
    private readonly image: Image,
    readonly isFromSnapshot: boolean,
  ) {}

  /** Starts from the image's snapshot, and installs `more`. */
  static start(downloads: Downloads, image: Image, more: readonly string[] = []): Promise<Interpreter> {
    return this.#boot(downloads, image, more, downloadSnapshot(downloads, image));
  }

  /** Starts as a new process does, which takes several times as long. */
  static startAfresh(downloads: Downloads, image: Image): Promise<Interpreter> {
    return this.#boot(downloads, image, [], Promise.resolve(null));
  }

  static async #boot(
    downloads: Downloads,
    image: Image,
    more: readonly string[],
    snapshotting: Promise<Snapshot | null>,
  ): Promise<Interpreter> {
    const packages = [...IMAGES[image].packages, ...more];
    const [core, snapshot] = await Promise.all([
      downloadInterpreter(downloads),
      snapshotting,
      downloadPackages(downloads, withDependencies(BUNDLED, packages)),
    ]);
    const interpreter = new Interpreter(await Sandbox.start(workerSource), downloads, image, snapshot !== null);
    await interpreter.#prepare('boot', { ...core, snapshot } satisfies BootInput);
    await interpreter.install(packages, IMAGES[image].modules);
    return interpreter;
  }

  /** `fetched` names the packages in `fromIndex`, which take the place of bundled ones. */
  async install(
    packages: readonly string[],
    preload: string[],
    fromIndex: Blob | null = null,
    fetched: readonly string[] = [],
  ): Promise<void> {
    const missing = this.#missing(packages, fetched);
    if (missing.length + preload.length === 0 && !fromIndex) return;
    const bundled = await downloadPackages(this.downloads, missing).catch((error: unknown) => {
      this.sandbox.end();
      throw error;
    });
    const input: InstallInput = { archives: [...(fromIndex ? [fromIndex] : []), ...bundled], preload };
    await this.#prepare('install', input);
    for (const name of missing) this.#installed.add(name);
    this.#fromIndex ??= fromIndex;
  }

  #missing(packages: readonly string[], fetched: readonly string[]): string[] {
    return withDependencies(BUNDLED, packages).filter((name) => !this.#installed.has(name) && !fetched.includes(name));
  }

  /** Whether it can come to have just these packages. None is ever taken out. */
  canGet({ bundled, archive, fetched }: Packages): boolean {
    const wanted = withDependencies(BUNDLED, [...IMAGES[this.image].packages, ...bundled]);
    const isWanted = (name: string): boolean => wanted.includes(name) && !fetched.includes(name);
    return (this.#fromIndex ?? archive) === archive && [...this.#installed].every(isWanted);
  }

  /** Installs what is missing, and makes that the state to roll back to. */
  async prepareFor({ bundled, archive, fetched }: Packages, preload: string[]): Promise<void> {
    const fromIndex = this.#fromIndex ? null : archive;
    if (this.#hasCheckpoint && !fromIndex && this.#missing(bundled, fetched).length === 0) return;
    await this.install(bundled, preload, fromIndex, fetched);
    await this.#prepare('saveCheckpoint', null);
    this.#hasCheckpoint = true;
  }

  /** Compiles these sources, and makes that the state to roll back to. It is then fit for trials alone. */
  async prepareForTrials(files: ProjectFiles): Promise<void> {
    await this.#prepare('prepareTrials', { files });
    await this.#prepare('saveCheckpoint', null);
  }

  /** Undoes all that jobs have done. Where that is not certain, it ends the sandbox and rejects. */
  async rollBack(): Promise<void> {
    if (this.sandbox.isTainted) this.sandbox.end();
    await this.sandbox.run('rollBack', null, { seconds: ROLL_BACK_SECONDS });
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
