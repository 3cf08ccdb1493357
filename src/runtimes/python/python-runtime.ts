import { z } from 'zod';
import { lintError, type CheckReport, type LintError } from '../../run/check.ts';
import type { JobLimits, ProjectFiles, Runtime, Script, ScriptResult } from '../../run/runtime.ts';
import type { Downloads } from '../downloads.ts';
import { openSandboxSite } from '../preview/sandbox-site.ts';
import type { Site } from '../preview/site.ts';
import { abortedRun, collectOutput, collectTests } from '../sandbox/results.ts';
import { JobAborted, type Sandbox } from '../sandbox/sandbox.ts';
import { Standby } from '../sandbox/standby.ts';
import { unlessAborted } from '../unless-aborted.ts';
import { Interpreter } from './interpreter.ts';
import type { LintInput, ScriptInput, TestInput } from './jobs.ts';
import { needsOf, type Needs } from './needs.ts';
import { PackageIndex, type IndexSettings } from './package-index.ts';
import { wsgiEntries } from './wsgi-entries.ts';

/** The user's limit is for their tests. Lint of a large project may fairly take longer than a tight one. */
const MIN_LINT_SECONDS = 120;
/** WebAssembly memory never shrinks, so the linter is replaced once it holds this much. */
const MAX_LINTER_BYTES = 200e6;

/** Slow to import, and safe to import before the project's own code. */
const WORTH_PRELOADING = new Map([
  ['flask', ['flask', 'flask.testing']],
  ['flask-sqlalchemy', ['flask_sqlalchemy', 'sqlalchemy.dialects.sqlite']],
  ['sqlalchemy', ['sqlalchemy.orm', 'sqlalchemy.dialects.sqlite']],
  ['requests', ['requests']],
  ['pyjwt', ['jwt']],
]);

const lintResult = z.object({ errors: z.array(lintError), memory: z.number() });

/** pytest in a fresh interpreter for each check, beside pylint in a lasting one, which runs no project code. */
export class PythonRuntime implements Runtime {
  readonly #index: PackageIndex;
  readonly #tester: Standby<Interpreter>;
  readonly #linter: Standby<Interpreter>;
  /** What the latest project needed: the next job most likely needs the same. */
  #expected: string[] = [];

  constructor(downloads: Downloads, index: IndexSettings) {
    this.#index = new PackageIndex(downloads, index);
    this.#tester = new Standby(() => {
      const preload = this.#expected.flatMap((name) => WORTH_PRELOADING.get(name) ?? []);
      return Interpreter.start(
        downloads,
        ['pytest', ...this.#expected],
        ['_tabwright.cpython', '_tabwright.run_tests', ...preload],
      );
    });
    this.#linter = new Standby(() => Interpreter.start(downloads, ['pylint'], ['_tabwright.lint']));
  }

  /** Starts both interpreters, so that the next check need not wait for them. */
  async warm(): Promise<void> {
    await Promise.all([this.#tester.fill(), this.#linter.fill()]);
  }

  check(files: ProjectFiles, limits: JobLimits): Promise<CheckReport> {
    return unlessAborted(this.#check(files, limits), limits.signal);
  }

  run(files: ProjectFiles, script: Script, limits: JobLimits): Promise<ScriptResult> {
    const input: ScriptInput = { files, ...script };
    const running = needsOf(files, this.#index).then((needs) =>
      this.#once(needs, (sandbox) => collectOutput(sandbox, input, limits)),
    );
    return unlessAborted(
      running.finally(() => void this.#tester.fill()),
      limits.signal,
    );
  }

  /** The project's WSGI app, or null if it has none. */
  async serve(files: ProjectFiles, log: (text: string) => void): Promise<Site | null> {
    const entries = wsgiEntries(files);
    if (entries.length === 0) return null;
    const needs = await needsOf(files, this.#index);
    for (const note of needs.notes) log(`${note}\n`);
    return openSandboxSite(await this.#freshSandbox(needs), { files, entries }, log);
  }

  async #check(files: ProjectFiles, limits: JobLimits): Promise<CheckReport> {
    const needs = await needsOf(files, this.#index);
    const input: TestInput = { files };
    const [run, lint] = await Promise.all([
      this.#once(needs, (sandbox) => collectTests(sandbox, input, limits)),
      this.#lint({ files, ignoredModules: needs.modules }, limits),
    ]);
    // Only now, so that booting the next spare does not compete with this check.
    void this.warm();
    const report = { ...run, lint: Array.isArray(lint) ? lint : [], notes: needs.notes };
    if (Array.isArray(lint) || run.aborted) return report;
    const failure = abortedRun(`pylint did not finish: ${lint.message}`, null);
    return { ...report, aborted: failure.aborted, tests: [...run.tests, ...failure.tests] };
  }

  async #freshSandbox({ bundled, archive }: Needs): Promise<Sandbox> {
    this.#expected = bundled;
    const interpreter = await this.#tester.take();
    await interpreter.install(bundled, [], archive).catch((error: unknown) => {
      interpreter.sandbox.end();
      throw error;
    });
    return interpreter.sandbox;
  }

  async #once<T>(needs: Needs, job: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    const sandbox = await this.#freshSandbox(needs);
    return job(sandbox).finally(() => sandbox.end());
  }

  async #lint(input: LintInput, { seconds, signal }: JobLimits): Promise<LintError[] | JobAborted> {
    const interpreter = await this.#linter.take();
    try {
      const answer = await interpreter.sandbox.run('lint', input, {
        seconds: Math.max(seconds, MIN_LINT_SECONDS),
        signal,
      });
      const { errors, memory } = lintResult.parse(answer);
      if (memory < MAX_LINTER_BYTES)
        this.#linter.putBack(interpreter, interpreter.sandbox.run('tidyUp', null, { seconds: MIN_LINT_SECONDS }));
      else interpreter.sandbox.end();
      return errors;
    } catch (error) {
      interpreter.sandbox.end();
      if (error instanceof JobAborted) return error;
      throw error;
    }
  }
}
