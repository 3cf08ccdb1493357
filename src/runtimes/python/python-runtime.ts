import type { CheckReport, TestResult } from '../../run/check.ts';
import type { Confinement } from '../../run/confinement.ts';
import type { FileCoverage } from '../../run/evaluation.ts';
import type { JobLimits, ProjectFiles, Runtime, Scope, Script, ScriptResult, Trials } from '../../run/runtime.ts';
import type { Downloads } from '../downloads.ts';
import { withRequestPage } from '../preview/request-page.ts';
import { openSandboxSite } from '../preview/sandbox-site.ts';
import type { Site } from '../../run/site.ts';
import { collectCoverage, collectOutput, collectTests, NO_TESTS } from '../sandbox/results.ts';
import { Standby } from '../sandbox/standby.ts';
import { unlessAborted } from '../unless-aborted.ts';
import { abilitiesWith } from './abilities.ts';
import { ConfinedPython, type PythonParts } from './confined-python.ts';
import { appEntries, serverCommand } from './app-entries.ts';
import { Interpreter } from './interpreter.ts';
import type { ScriptInput, TestInput } from './jobs.ts';
import { needsOf, type Needs } from './needs.ts';
import { PackageIndex, type IndexSettings } from './package-index.ts';
import { PythonLinter } from './python-linter.ts';
import { PythonTrials } from './python-trials.ts';
import { Testers } from './testers.ts';

/** Python runs only during a job, so this is how often a served app's background work goes on. */
const PULSE_MS = 100;

/** What cpython/unavailable.py and Pyodide raise, and a module that a missing package may have held. */
function markedIfUnsupported(test: TestResult, { report }: Needs): TestResult {
  const text = `${test.message ?? ''}\n${test.detail ?? ''}`;
  const lacksOne = report.findings?.some(({ kind }) => kind === 'unavailable') && text.includes('No module named');
  const isOurs = lacksOne || /in this browser runtime|emscripten does not|Pyodide distribution/.test(text);
  return test.outcome === 'failed' && isOurs ? { ...test, isUnsupported: true } : test;
}

/** pytest beside pylint, each in an interpreter of its own. */
export class PythonRuntime implements Runtime {
  readonly #parts: PythonParts;
  readonly #testers: Testers;

  constructor(
    downloads: Downloads,
    private readonly index: IndexSettings,
  ) {
    this.#parts = {
      downloads,
      index: new PackageIndex(downloads, index),
      linter: new PythonLinter(downloads),
      bare: new Standby(() => Interpreter.start(downloads, 'bare')),
    };
    this.#testers = new Testers(downloads);
  }

  confined(confinement: Confinement): ConfinedPython {
    return new ConfinedPython(this.#parts, confinement);
  }

  describe(): Promise<string> {
    return Promise.resolve(
      abilitiesWith({ hasIndex: this.index.url() !== '', hasThreads: 'Suspending' in WebAssembly }),
    );
  }

  /** Starts both interpreters, so that the next check need not wait for them. */
  async warm(): Promise<void> {
    await Promise.all([this.#testers.warm(), this.#parts.linter.warm()]);
  }

  check(files: ProjectFiles, limits: JobLimits, scope?: Scope): Promise<CheckReport> {
    return unlessAborted(this.#check(files, limits, scope), limits.signal);
  }

  coverage(files: ProjectFiles, limits: JobLimits, scope?: Scope): Promise<FileCoverage[] | null> {
    if (scope?.tests?.length === 0) return Promise.resolve(null);
    const input: TestInput = { files, paths: scope?.tests, covers: true };
    const covering = needsOf(files, this.#parts.index).then((needs) =>
      this.#testers.use({ ...needs, bundled: [...needs.bundled, 'coverage'] }, (sandbox) =>
        collectCoverage(sandbox, input, limits),
      ),
    );
    return unlessAborted(covering, limits.signal);
  }

  run(files: ProjectFiles, script: Script, limits: JobLimits): Promise<ScriptResult> {
    const input: ScriptInput = { files, ...script };
    const running = needsOf(files, this.#parts.index).then((needs) =>
      this.#testers.use(needs, (sandbox) => collectOutput(sandbox, input, limits)),
    );
    return unlessAborted(running, limits.signal);
  }

  async openTrials(files: ProjectFiles): Promise<Trials> {
    const needs = await needsOf(files, this.#parts.index);
    return new PythonTrials(
      files,
      () => this.#testers.take(needs),
      () => void this.#testers.warm(),
    );
  }

  /** The project's web app, or null if it has none. */
  async serve(files: ProjectFiles, log: (text: string) => void): Promise<Site | null> {
    const entries = appEntries(files);
    if (entries.length === 0) return null;
    const needs = await needsOf(files, this.#parts.index);
    for (const note of [...needs.failures, ...needs.standIns, ...needs.notes]) log(`${note}\n`);
    const site = await new Promise<Site>((resolve, reject) => {
      // The interpreter is rolled back for the next job once the site is closed.
      const serving = this.#testers.use(needs, async (sandbox) => {
        const { promise, resolve: release } = Promise.withResolvers<undefined>();
        const options = { pulseMs: PULSE_MS, release: () => release(undefined) };
        resolve(await openSandboxSite(sandbox, { files, entries }, log, options));
        await promise;
      });
      serving.catch(reject);
    });
    return withRequestPage({ ...site, servers: [{ command: serverCommand(files, entries, site.name) }] });
  }

  async #check(files: ProjectFiles, limits: JobLimits, scope?: Scope): Promise<CheckReport> {
    const needs = await needsOf(files, this.#parts.index);
    const input: TestInput = { files, paths: scope?.tests };
    const testing =
      input.paths?.length === 0
        ? Promise.resolve(NO_TESTS)
        : this.#testers.use(needs, (sandbox) => collectTests(sandbox, input, limits), limits.needsRandomSeed);
    const linted = { ...input, paths: scope?.lint, ignoredModules: needs.modules };
    const report = await this.#parts.linter.lintBeside(testing, linted, limits);
    // Whichever of the two had nothing to do.
    void this.warm();
    return {
      ...report,
      ...needs.report,
      tests: report.tests.map((test) => markedIfUnsupported(test, needs)),
      notes: needs.notes,
    };
  }
}
