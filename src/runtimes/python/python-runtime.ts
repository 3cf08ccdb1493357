import { z } from 'zod';
import { lintError, type CheckReport, type LintError } from '../../run/check.ts';
import type { JobLimits, ProjectFiles, Runtime, Script, ScriptResult } from '../../run/runtime.ts';
import type { Downloads } from '../downloads.ts';
import { abortedRun, collectOutput, collectTests } from '../sandbox/results.ts';
import { JobAborted, type Sandbox } from '../sandbox/sandbox.ts';
import { BUNDLED } from './archives.ts';
import { Interpreter } from './interpreter.ts';
import type { LintInput, ScriptInput, TestInput } from './jobs.ts';
import { packagesMentioned, pinNotes, withDependencies } from './packages.ts';
import { Standby } from './standby.ts';

/** The user's limit is for their tests. Lint of a large project may fairly take longer than a tight one. */
const MIN_LINT_SECONDS = 120;
/** WebAssembly memory never shrinks, so the linter is replaced once it holds this much. */
const MAX_LINTER_BYTES = 300e6;

const LINTER_ONLY = withDependencies(BUNDLED, ['pylint']);
const IMPORTABLE = Object.entries(BUNDLED).filter(([name]) => !LINTER_ONLY.includes(name));
const FOR_PROJECTS = Object.fromEntries(IMPORTABLE);
/** Slow to import, and safe to import before the project's own code. */
const WORTH_PRELOADING = new Map([
  ['flask', ['flask', 'flask.testing']],
  ['requests', ['requests']],
  ['pyjwt', ['jwt']],
]);

const lintResult = z.object({ errors: z.array(lintError), memory: z.number() });

function whenAborted(signal: AbortSignal, finished: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason as Error), { signal: finished });
  });
}

/** Waiting for an interpreter to boot cannot be cut short, but the caller need not wait with it. */
async function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  const finished = new AbortController();
  try {
    return await Promise.race([work, whenAborted(signal, finished.signal)]);
  } finally {
    finished.abort();
  }
}

/** pytest in a fresh interpreter for each check, beside pylint in a lasting one, which runs no project code. */
export class PythonRuntime implements Runtime {
  readonly #tester: Standby;
  readonly #linter: Standby;
  /** What the latest project needed: the next job most likely needs the same. */
  #expected: string[] = [];

  constructor(downloads: Downloads) {
    this.#tester = new Standby(() => {
      const preload = this.#expected.flatMap((name) => WORTH_PRELOADING.get(name) ?? []);
      return Interpreter.start(downloads, ['pytest', ...this.#expected], ['_tabwright.run_tests', ...preload]);
    });
    this.#linter = new Standby(() => Interpreter.start(downloads, ['pylint'], ['_tabwright.lint']));
  }

  /** Starts both interpreters, so that the first check need not wait for them. */
  async warm(): Promise<void> {
    await Promise.all([this.#tester.fill(), this.#linter.fill()]);
  }

  /** Frees the idle interpreters. The runtime can still be used afterwards. */
  rest(): void {
    this.#tester.empty();
    this.#linter.empty();
  }

  async check(files: ProjectFiles, limits: JobLimits): Promise<CheckReport> {
    const input: TestInput = { files };
    const testing = this.#inFreshInterpreter(files, (sandbox) => collectTests(sandbox, input, limits));
    const [run, lint] = await unlessAborted(Promise.all([testing, this.#lint(files, limits)]), limits.signal);
    const notes = pinNotes(FOR_PROJECTS, files);
    if (Array.isArray(lint)) return { ...run, lint, notes };
    const failure = abortedRun(`pylint did not finish: ${lint.message}`, null);
    return run.aborted
      ? { ...run, lint: [], notes }
      : { ...failure, tests: [...run.tests, ...failure.tests], lint: [], notes };
  }

  run(files: ProjectFiles, script: Script, limits: JobLimits): Promise<ScriptResult> {
    const input: ScriptInput = { files, ...script };
    return unlessAborted(
      this.#inFreshInterpreter(files, (sandbox) => collectOutput(sandbox, input, limits)),
      limits.signal,
    );
  }

  async #inFreshInterpreter<T>(files: ProjectFiles, job: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    const packages = packagesMentioned(FOR_PROJECTS, files);
    this.#expected = packages;
    const interpreter = await this.#tester.take();
    try {
      await interpreter.install(packages);
      const result = await job(interpreter.sandbox);
      void this.#tester.fill();
      return result;
    } finally {
      interpreter.sandbox.end();
    }
  }

  async #lint(files: ProjectFiles, { seconds, signal }: JobLimits): Promise<LintError[] | JobAborted> {
    const interpreter = await this.#linter.take();
    const input: LintInput = { files, ignoredModules: IMPORTABLE.flatMap(([, { modules }]) => modules) };
    try {
      const answer = await interpreter.sandbox.run('lint', input, {
        seconds: Math.max(seconds, MIN_LINT_SECONDS),
        signal,
      });
      const { errors, memory } = lintResult.parse(answer);
      if (memory < MAX_LINTER_BYTES) this.#linter.putBack(interpreter);
      else interpreter.sandbox.end();
      return errors;
    } catch (error) {
      interpreter.sandbox.end();
      if (error instanceof JobAborted) return error;
      throw error;
    }
  }
}
