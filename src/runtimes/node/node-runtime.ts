import type { CheckReport, LintError } from '../../run/check.ts';
import type { Finding } from '../../run/findings.ts';
import type { JobLimits, ProjectFiles, Runtime, Scope, Script, ScriptResult, Trials } from '../../run/runtime.ts';
import { NotBuilt, type HostedSite, type Site } from '../../run/site.ts';
import type { Downloads } from '../downloads.ts';
import { withLint } from '../sandbox/lint-limit.ts';
import { unlessAborted } from '../unless-aborted.ts';
import { abilitiesOf, noteOn, type Offer } from './abilities.ts';
import type { EmbeddedExecutor } from './embedded/embedded-executor.ts';
import { missingEntryPoints } from './entry-points.ts';
import type { NodeTestRun, TestFiles } from './executor.ts';
import type { NodeLinter } from './lint/node-linter.ts';
import type { Supplies } from './modules/supplies.ts';
import { NodeTrials } from './node-trials.ts';
import { needsOf, type Needs } from './packages.ts';
import type { NpmRegistry } from './registry/npm-registry.ts';
import { serverEntry, startCommand } from './server-entry.ts';
import { planTests, type TestPlan } from './test-plan.ts';
import { configFileOf, usesVite } from './vite/uses-vite.ts';
import { staticFiles, viteSite } from './vite/vite-site.ts';
import type { BuiltProject, ViteTools } from './vite/vite-tools.ts';
import type { VitestCommand } from './vitest/command.ts';
import type { EmbeddedVitest } from './vitest/embedded-vitest.ts';
import { planVitest, type VitestPlan } from './vitest/plan.ts';
import type { WebContainers } from './webcontainer/availability.ts';
import { ContainerLost } from './webcontainer/container-lost.ts';
import type { WebContainerExecutor } from './webcontainer/webcontainer-executor.ts';

const NO_TESTS: NodeTestRun = { tests: [], aborted: null, notes: [], findings: [] };

export interface NodeParts {
  downloads: Downloads;
  linter: NodeLinter;
  embedded: EmbeddedExecutor;
  vite: ViteTools;
  vitest: EmbeddedVitest;
  /** Without one, only the bundled packages are there. */
  registry?: NpmRegistry;
  /** Null keeps the project in the embedded runtime, and so off the network. */
  containers: WebContainers | null;
}

type Tested = NodeTestRun & { errors?: LintError[] };

const joined = (first: Tested, second: Tested): Tested => ({
  ...first,
  ...second,
  tests: [...first.tests, ...second.tests],
  notes: [...first.notes, ...second.notes],
  findings: [...first.findings, ...second.findings],
});

/** The same thing may be found by the config, the build and the compiler. */
function withoutRepeats<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const keys = items.map(keyOf);
  return items.filter((item, index) => keys.indexOf(keyOf(item)) === index);
}

function requireBuilt(built: BuiltProject): BuiltProject {
  if (built.errors.length > 0) throw new NotBuilt(built.errors);
  return built;
}

/** node:test or Vitest, on WebContainers where they work and are allowed and else in the sandbox, beside one lint and one build. */
export class NodeRuntime implements Runtime {
  /** `linked` gives the folders of any packages that are part of the project. */
  constructor(
    private readonly parts: NodeParts,
    private readonly offer: Offer,
    private readonly linked: Supplies['declared'] = {},
  ) {}

  async warm(): Promise<void> {
    const { linter, embedded, containers, vite } = this.parts;
    const warmExecutor = async (): Promise<unknown> => (await containers?.executor()) ?? embedded.warm();
    await Promise.all([linter.warm(), warmExecutor(), this.offer.isForWeb && vite.bundler.warm()]);
  }

  async describe(signal: AbortSignal): Promise<string> {
    const container = await unlessAborted(Promise.resolve(this.parts.containers?.executor()), signal);
    return abilitiesOf(this.offer, { inContainer: Boolean(container), hasRegistry: this.#hasRegistry });
  }

  needsOf(files: ProjectFiles): Promise<Needs> {
    return needsOf(files, this.parts.downloads, { registry: this.parts.registry, linked: this.linked });
  }

  check(files: ProjectFiles, limits: JobLimits, scope?: Scope): Promise<CheckReport> {
    return unlessAborted(this.#check(files, limits, scope), limits.signal);
  }

  run(files: ProjectFiles, script: Script, limits: JobLimits): Promise<ScriptResult> {
    const running = this.#inContainerOr(
      (container) => container.run(files, script, limits),
      async () => this.parts.embedded.run(files, script, limits, (await this.needsOf(files)).supplies),
    );
    return unlessAborted(running, limits.signal);
  }

  /** The project's pages and its web server, or null if it has neither. */
  async serve(files: ProjectFiles, log: (text: string) => void): Promise<Site | HostedSite | null> {
    const [entry, withVite] = [serverEntry(files), usesVite(files)];
    if (entry === null && !withVite) return null;
    const inSandbox = (): Promise<Site | null> => this.#serveInSandbox(files, entry, log);
    // The real Vite is there only if the project installs it.
    if (withVite && !('vite' in (await this.needsOf(files)).dependencies)) return inSandbox();
    return this.#inContainerOr<Site | HostedSite | null>(
      (container) => container.serve(files, { entry, withVite }, log),
      inSandbox,
    );
  }

  async openTrials(files: ProjectFiles): Promise<Trials> {
    const [needs, { vitest: command, paths, folders }] = [await this.needsOf(files), planTests(files)];
    const { jobs = [] } = command ? await this.#planVitest(files, needs, command) : {};
    return new NodeTrials(files, needs, { paths, folders, jobs }, this.parts.vite.bundler);
  }

  async buildSite(files: ProjectFiles): Promise<ProjectFiles> {
    if (!usesVite(files))
      throw new Error('There is no site to export: the project has no index.html for Vite to build.');
    const built = requireBuilt(await this.parts.vite.build(files, await this.#wholeNeeds(files), 'production'));
    const [gap] = built.findings;
    if (gap) throw new Error(`The site would not be whole. ${gap.message} Export the zip, and run npm run build.`);
    return staticFiles(files, built);
  }

  async #wholeNeeds(files: ProjectFiles): Promise<Needs> {
    const needs = await this.needsOf(files);
    const lack = needs.findings.find(({ severity, kind }) => severity !== 'note' && kind !== 'substituted');
    if (lack) throw new Error(`The site would not be whole. ${lack.message}`);
    return needs;
  }

  get #hasRegistry(): boolean {
    return this.parts.registry?.isOn ?? false;
  }

  async #serveInSandbox(files: ProjectFiles, entry: string | null, log: (text: string) => void): Promise<Site | null> {
    const { embedded, vite, vitest } = this.parts;
    vitest.warmWhenIdle();
    const needs = await this.needsOf(files);
    for (const { message } of needs.findings) log(`${message}\n`);
    const built = usesVite(files) ? requireBuilt(await vite.build(files, needs, 'development')) : null;
    // Behind Vite, a server has to choose the port that the proxy names.
    const server =
      entry === null ? null : await embedded.serve(files, entry, log, needs.supplies, built ? {} : { PORT: '3000' });
    const site = server && { ...server, servers: [{ command: startCommand(files, entry ?? '') }] };
    return built ? viteSite(files, built, site) : site;
  }

  async #check(files: ProjectFiles, limits: JobLimits, scope?: Scope): Promise<CheckReport> {
    const { linter, vite, vitest } = this.parts;
    const [needs, plan] = [await this.needsOf(files), planTests(files)];
    const isBuilt = usesVite(files) && scope?.lint.length !== 0;
    const [run, lint, built] = await Promise.all([
      this.#test(files, needs, plan, limits, scope),
      linter.lint({ files, needs, plan, linked: Object.keys(this.linked), only: scope?.lint }, limits),
      isBuilt ? vite.build(files, needs, 'development') : null,
    ]);
    vitest.warmWhenIdle();
    const found = withLint(run, lint, 'Lint');
    const known = new Set(found.lint.map(({ path, line }) => `${path}:${line}`));
    const ofVite = [...(run.errors ?? []), ...(built?.errors ?? [])].filter(
      ({ path, line }) => !known.has(`${path}:${line}`),
    );
    const all = [...(plan.findings ?? []), ...missingEntryPoints(files), ...run.findings, ...(built?.findings ?? [])];
    const findings = withoutRepeats<Finding>(all, ({ message }) => message);
    return {
      ...found,
      ...(findings.length > 0 && { findings }),
      ...(needs.lacksPackages && { lacksPackages: true }),
      lint: [...plan.lint, ...found.lint, ...withoutRepeats(ofVite, (error) => JSON.stringify(error))],
      notes: [...plan.notes, ...run.notes],
    };
  }

  #test(
    files: ProjectFiles,
    needs: Needs,
    { vitest: command, folders, ...plan }: TestPlan,
    limits: JobLimits,
    scope?: Scope,
  ): Promise<Tested> {
    const { embedded, containers } = this.parts;
    const only = scope?.tests ?? null;
    const paths = plan.paths.filter((path) => only?.includes(path) ?? true);
    const forVitest = only?.filter((path) => !paths.includes(path)) ?? null;
    const isIdle = paths.length === 0 && (!command || forVitest?.length === 0);
    async function runBoth(
      nodeTest: (tests: TestFiles) => Promise<Tested>,
      vitest: (given: VitestCommand) => Promise<Tested>,
    ): Promise<Tested> {
      const first = command && forVitest?.length !== 0 ? await vitest(command) : NO_TESTS;
      if (paths.length === 0 || first.aborted !== null) return first;
      return joined(first, await nodeTest({ paths, folders }));
    }
    return this.#inContainerOr(
      async (container) => {
        const run = await runBoth(
          (tests) => container.test(files, tests, limits),
          ({ args, filters, variables }) =>
            container.vitest(files, [...args, ...(forVitest ?? filters)], variables, limits),
        );
        return { ...run, notes: [...run.notes, 'Checked on WebContainers.'] };
      },
      async () => {
        const run = await runBoth(
          (tests) => embedded.test(files, tests, limits, needs.supplies),
          (given) => this.#vitest(files, needs, given, limits, forVitest),
        );
        const note = noteOn(this.offer, { why: containers?.failure ?? null, hasRegistry: this.#hasRegistry });
        // A package that is only missing here matters once a test could have needed it.
        const findings = needs.findings.filter(({ kind }) => kind === 'missing' || !isIdle || usesVite(files));
        return { ...run, notes: [...needs.notes, note], findings: [...findings, ...run.findings] };
      },
    );
  }

  async #vitest(
    files: ProjectFiles,
    needs: Needs,
    command: VitestCommand,
    limits: JobLimits,
    only: readonly string[] | null,
  ): Promise<Tested> {
    const { errors, findings, jobs: all } = await this.#planVitest(files, needs, command);
    if (errors.length > 0) return { ...NO_TESTS, errors };
    const jobs = all.filter((job) => only?.some((path) => job.file === `/project/${path}`) ?? true);
    return this.parts.vitest.test(files, needs, { jobs, findings }, limits);
  }

  async #planVitest(
    files: ProjectFiles,
    needs: Needs,
    command: VitestCommand,
  ): Promise<VitestPlan & { errors: LintError[] }> {
    const file = command.configFile ?? configFileOf(files, ['vitest', 'vite']);
    const { config, errors, findings } = await this.parts.vite.configure(files, needs, 'test', file);
    const plan = errors.length > 0 ? { jobs: [], findings: [] } : planVitest(files, config, command, file);
    return { jobs: plan.jobs, findings: [...findings, ...plan.findings], errors };
  }

  async #inContainerOr<T>(
    inContainer: (container: WebContainerExecutor) => Promise<T>,
    inSandbox: () => Promise<T>,
  ): Promise<T> {
    const { containers } = this.parts;
    const container = await containers?.executor();
    try {
      return await (container ? inContainer(container) : inSandbox());
    } catch (error) {
      if (!(error instanceof ContainerLost)) throw error;
      containers?.giveUp(error.message);
      return inSandbox();
    }
  }
}
