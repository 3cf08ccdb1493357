import type { CheckReport, LintError } from '../../run/check.ts';
import { abortedRun, type TestRun } from './results.ts';
import type { JobAborted } from './sandbox.ts';

/** The user's limit is for their tests. Lint of a large project may fairly take longer than a tight one. */
export const MIN_LINT_SECONDS = 120;

/** Lint that did not finish fails the check. */
export function withLint(run: TestRun, lint: LintError[] | JobAborted, linter: string): Omit<CheckReport, 'notes'> {
  const { tests, aborted } = run;
  if (Array.isArray(lint)) return { tests, aborted, lint };
  if (aborted) return { tests, aborted, lint: [] };
  const failure = abortedRun(`${linter} did not finish: ${lint.message}`, null);
  return { aborted: failure.aborted, tests: [...tests, ...failure.tests], lint: [] };
}
