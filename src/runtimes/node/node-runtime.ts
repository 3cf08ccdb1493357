import type { CheckReport } from '../../run/check.ts';
import type { JobLimits, ProjectFiles, Runtime, Scope, Script, ScriptResult } from '../../run/runtime.ts';
import type { HostedSite, Site } from '../../run/site.ts';
import { withLint } from '../sandbox/lint-limit.ts';
import { unlessAborted } from '../unless-aborted.ts';
import type { EmbeddedExecutor } from './embedded/embedded-executor.ts';
import { missingEntryPoints } from './entry-points.ts';
import type { NodeLinter } from './lint/node-linter.ts';
import type { Supplies } from './modules/supplies.ts';
import { PACKAGE_NAMES } from './bundled.ts';
import { serverEntry } from './server-entry.ts';
import { planTests } from './test-plan.ts';
import type { WebContainers } from './webcontainer/availability.ts';
import { ContainerLost } from './webcontainer/container-lost.ts';
import type { WebContainerExecutor } from './webcontainer/webcontainer-executor.ts';

const ABILITIES = {
  embedded: (packages: string): string =>
    `Code runs in an embedded Node runtime in a browser, with node:test, assert, fs, path, os, url, util, events, stream, buffer, readline, timers, crypto (no ciphers or key pairs), and http and fetch within the process. ${packages ? `The only packages are ${packages}` : 'There are no packages'}. There is no network, thread or sqlite, and child_process runs only Node scripts, asynchronously (no execSync or spawnSync).`,
  webcontainer: `Code runs in WebContainers, which is Node in a browser. The packages in package.json are installed with npm; native addons, node:sqlite and raw TCP to other hosts do not work. Use few packages, and put outside services behind a fake.`,
};

export interface NodeParts {
  linter: NodeLinter;
  embedded: EmbeddedExecutor;
  /** Null keeps the project in the embedded runtime, and so off the network. */
  containers: WebContainers | null;
}

/** `node --test` on WebContainers where they work and are allowed, and else on the embedded runtime, beside one lint. */
export class NodeRuntime implements Runtime {
  /** `packages` names those that the embedded runtime offers, and `linked` gives the folders of any that are no package. */
  constructor(
    private readonly parts: NodeParts,
    private readonly packages = PACKAGE_NAMES,
    private readonly linked: Supplies['declared'] = {},
  ) {}

  async warm(): Promise<void> {
    const { linter, embedded, containers } = this.parts;
    const warmExecutor = async (): Promise<unknown> => (await containers?.executor()) ?? embedded.warm();
    await Promise.all([linter.warm(), warmExecutor()]);
  }

  async describe(signal: AbortSignal): Promise<string> {
    const container = await unlessAborted(Promise.resolve(this.parts.containers?.executor()), signal);
    return container ? ABILITIES.webcontainer : ABILITIES.embedded(this.packages);
  }

  check(files: ProjectFiles, limits: JobLimits, scope?: Scope): Promise<CheckReport> {
    return unlessAborted(this.#check(files, limits, scope), limits.signal);
  }

  run(files: ProjectFiles, script: Script, limits: JobLimits): Promise<ScriptResult> {
    return unlessAborted(
      this.#withExecutor((executor) => executor.run(files, script, limits)),
      limits.signal,
    );
  }

  /** The project's web server, or null if it has none. */
  async serve(files: ProjectFiles, log: (text: string) => void): Promise<Site | HostedSite | null> {
    const entry = serverEntry(files);
    if (entry === null) return null;
    return this.#withExecutor<Site | HostedSite | null>((executor) => executor.serve(files, entry, log));
  }

  async #check(files: ProjectFiles, limits: JobLimits, scope?: Scope): Promise<CheckReport> {
    const { paths: all, folders, ...plan } = planTests(files);
    const paths = all.filter((path) => scope?.tests?.includes(path) ?? true);
    const [run, lint] = await Promise.all([
      this.#withExecutor(async (executor) => {
        const result =
          paths.length > 0
            ? await executor.test(files, { paths, folders }, limits, this.linked)
            : { tests: [], aborted: null, notes: [], findings: [] };
        return { ...result, notes: [...result.notes, this.#noteOn(executor)] };
      }),
      this.parts.linter.lint(files, limits, scope?.lint, Object.keys(this.linked)),
    ]);
    const found = withLint(run, lint, 'Lint');
    const findings = [...(plan.findings ?? []), ...missingEntryPoints(files), ...run.findings];
    return {
      ...found,
      ...(findings.length > 0 && { findings }),
      lint: [...plan.lint, ...found.lint],
      notes: [...plan.notes, ...run.notes],
    };
  }

  #noteOn(executor: EmbeddedExecutor | WebContainerExecutor): string {
    const { embedded, containers } = this.parts;
    if (executor !== embedded) return 'Checked on WebContainers.';
    const why = containers?.failure ? `, since ${containers.failure}` : '';
    return `Checked on the embedded Node runtime${why}. It has no network, and no packages${this.packages && ` but ${this.packages}`}.`;
  }

  async #withExecutor<T>(job: (executor: EmbeddedExecutor | WebContainerExecutor) => Promise<T>): Promise<T> {
    const { embedded, containers } = this.parts;
    const container = await containers?.executor();
    try {
      return await job(container ?? embedded);
    } catch (error) {
      if (!(error instanceof ContainerLost)) throw error;
      containers?.giveUp(error.message);
      return job(embedded);
    }
  }
}
