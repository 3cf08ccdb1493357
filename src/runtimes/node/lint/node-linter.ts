import { z } from 'zod';
import { lintError, type LintError } from '../../../run/check.ts';
import type { JobLimits } from '../../../run/runtime.ts';
import type { Downloads } from '../../downloads.ts';
import { MIN_LINT_SECONDS } from '../../sandbox/lint-limit.ts';
import { JobAborted, Sandbox } from '../../sandbox/sandbox.ts';
import { Standby } from '../../sandbox/standby.ts';
import workerSource from './guest/worker.ts?bundle';
import { lintInputFor, type LintJob } from './lint-input.ts';

/** Lints in a lasting sandbox, which runs no project code. */
export class NodeLinter {
  readonly #standby = new Standby(async () => ({ sandbox: await Sandbox.start(workerSource) }));

  constructor(private readonly downloads: Downloads) {}

  /** Downloads nothing: the compiler waits for the first TypeScript file. */
  warm(): Promise<void> {
    return this.#standby.fill();
  }

  async lint(job: LintJob, { seconds, signal }: JobLimits): Promise<LintError[] | JobAborted> {
    const input = await lintInputFor(job, this.downloads);
    const linter = await this.#standby.take();
    try {
      const answer = await linter.sandbox.run('lint', input, { seconds: Math.max(seconds, MIN_LINT_SECONDS), signal });
      const errors = z.array(lintError).parse(answer);
      this.#standby.putBack(linter, Promise.resolve());
      return errors;
    } catch (error) {
      linter.sandbox.end();
      if (error instanceof JobAborted) return error;
      throw error;
    }
  }
}
