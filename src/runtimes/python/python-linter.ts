import { z } from 'zod';
import type { CheckReport } from '../../run/check.ts';
import type { JobLimits } from '../../run/runtime.ts';
import type { Downloads } from '../downloads.ts';
import { lintMessage, MIN_LINT_SECONDS, withLint, type LintMessage } from '../sandbox/lint-limit.ts';
import type { TestRun } from '../sandbox/results.ts';
import { JobAborted } from '../sandbox/sandbox.ts';
import { Standby } from '../sandbox/standby.ts';
import { Interpreter } from './interpreter.ts';
import type { LintInput } from './guest/jobs/lint.ts';
import { templatesIn } from './templates.ts';

/** WebAssembly memory never shrinks, so the linter is replaced once it holds this much. */
const MAX_LINTER_BYTES = 200e6;

/** Sources, and the manifests that tell an optional package from a missing one. */
const READ_BY_LINT = /\.(pyi?|toml|cfg|ini)$|require.*\.(txt|in)$|(^|\/)Pipfile$/i;

const lintResult = z.object({ errors: z.array(lintMessage), memory: z.number() });

/** pylint in a lasting interpreter, which runs no project code. */
export class PythonLinter {
  readonly #standby: Standby<Interpreter>;

  constructor(downloads: Downloads) {
    this.#standby = new Standby(() => Interpreter.start(downloads, 'linter'));
  }

  warm(): Promise<void> {
    return this.#standby.fill();
  }

  /** Lints while the tests run, and reports on both. */
  async lintBeside(
    testing: Promise<TestRun>,
    input: LintInput,
    limits: JobLimits,
  ): Promise<Omit<CheckReport, 'notes'>> {
    const [run, lint] = await Promise.all([testing, this.#lint(input, limits)]);
    return withLint(run, lint, 'pylint');
  }

  async #lint(input: LintInput, { seconds, signal }: JobLimits): Promise<LintMessage[] | JobAborted> {
    if (input.paths?.length === 0) return [];
    const templates = templatesIn(input.files, input.paths);
    // Of any other file, only the name matters.
    const isRead = (path: string): boolean => READ_BY_LINT.test(path) || (templates?.paths.includes(path) ?? false);
    const files = new Map([...input.files].map(([path, content]) => [path, isRead(path) ? content : '']));
    const interpreter = await this.#standby.take();
    try {
      if (templates) await interpreter.install(['jinja2'], []);
      const answer = await interpreter.sandbox.run(
        'lint',
        { ...input, files, templates },
        {
          seconds: Math.max(seconds, MIN_LINT_SECONDS),
          signal,
        },
      );
      const { errors, memory } = lintResult.parse(answer);
      if (memory < MAX_LINTER_BYTES)
        this.#standby.putBack(interpreter, interpreter.sandbox.run('tidyUp', null, { seconds: MIN_LINT_SECONDS }));
      else interpreter.sandbox.end();
      return errors;
    } catch (error) {
      interpreter.sandbox.end();
      if (error instanceof JobAborted) return error;
      throw error;
    }
  }
}
