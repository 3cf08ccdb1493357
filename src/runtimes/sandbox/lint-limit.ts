import { z } from 'zod';
import { lintError, type CheckReport, type LintError } from '../../run/check.ts';
import { hasWorked, reachedIn, span, wasTried, type FileReached, type Reached } from './reached.ts';
import { abortedRun, type TestRun } from './results.ts';
import type { JobAborted } from './sandbox.ts';

/** The user's limit is for their tests. Lint of a large project may fairly take longer than a tight one. */
export const MIN_LINT_SECONDS = 120;
/** Every check is stored. */
const MAX_ERRORS = 1000;
const MAX_NOTES = 200;

export const lintMessage = lintError.extend({
  /** The linter is guessing. */
  isDoubtful: z.boolean().optional(),
  /** The code that would fail if the message were true. Without it, running proves nothing. */
  claim: span.nullish(),
  /** A test does this wrong on purpose, and expects the error. */
  isExpected: z.boolean().optional(),
});
export type LintMessage = z.infer<typeof lintMessage>;

/** Drops what the tests disproved, and parts the errors from the notes. */
function sift(messages: LintMessage[], reached?: Reached): Pick<CheckReport, 'lint' | 'lintNotes' | 'lintSetAside'> {
  const files = new Map<string, FileReached>();
  const [errors, notes]: [LintError[], LintError[]] = [[], []];
  for (const { isDoubtful, claim, isExpected, ...error } of messages) {
    const file = files.get(error.path) ?? reachedIn(reached, error.path);
    files.set(error.path, file);
    if (claim && (isExpected ? wasTried : hasWorked)(file, claim)) continue;
    (isDoubtful ? notes : errors).push(error);
  }
  const lint = errors.slice(0, MAX_ERRORS);
  return {
    lint,
    ...(notes.length > 0 && { lintNotes: notes.slice(0, MAX_NOTES) }),
    ...(lint.length < messages.length && { lintSetAside: messages.length - lint.length }),
  };
}

/** Lint that did not finish fails the check. */
export function withLint(run: TestRun, lint: LintMessage[] | JobAborted, linter: string): Omit<CheckReport, 'notes'> {
  const { tests, aborted } = run;
  if (Array.isArray(lint)) return { tests, aborted, ...sift(lint, run.reached) };
  if (aborted) return { tests, aborted, lint: [] };
  const failure = abortedRun(`${linter} did not finish: ${lint.message}`, null);
  return { aborted: failure.aborted, tests: [...tests, ...failure.tests], lint: [] };
}
