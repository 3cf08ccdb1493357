import { testsWith, withoutPreexisting, type CheckReport } from '../../run/check.ts';
import type { RunState } from '../../run/state.ts';
import { isTestFile } from '../domains/index.ts';

/**
 * Whether all that fails is in the user's locked files and has never passed. Acceptance tests describe the finished
 * project, so they may fail, and import what does not exist yet, until the last instruction.
 */
export function awaitingLockedTests(state: RunState, whole: CheckReport): boolean {
  const check = withoutPreexisting(whole);
  if (check.aborted || state.current >= state.program.length - 1) return false;
  const passedBefore = testsWith(state.accepted, 'passed').map((test) => test.id);
  const hasPassed = new Set(passedBefore.flatMap((id) => [id, fileOf(id)]));
  return (
    check.lint.every((error) => state.locked.has(error.path)) &&
    testsWith(check, 'failed').every(({ id }) => state.locked.has(fileOf(id)) && !hasPassed.has(id))
  );
}

export function fileOf(testId: string): string {
  return testId.split('::', 1)[0] ?? testId;
}

/** At the last instruction, locked tests that were skipped or never collected: a way to get round a lock. */
export function lockedTestsNotRun(state: RunState, check: CheckReport): string[] {
  if (state.current < state.program.length - 1) return [];
  const ran = new Set(testsWith(check, 'passed').map(({ id }) => fileOf(id)));
  return [...state.locked].filter(
    (path) => isTestFile(path, state.settings.domain) && state.files.has(path) && !ran.has(path),
  );
}
