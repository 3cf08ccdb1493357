// Which files and results are the examiner's.
import { textOf } from '../../util/text-of.ts';
import { fileOf, type CheckReport } from '../check.ts';
import type { RunState } from '../state.ts';

export const ACCEPTANCE = 'acceptance';
export const ACCEPTANCE_README = `${ACCEPTANCE}/README.md`;
export const MODEL_WRITTEN = 'A model wrote these tests';

/** The examiner's tests run whatever the test runner's settings say. Another folder of that name does not. */
export const hasExaminersFolder = (files: ReadonlyMap<string, string | Uint8Array>): boolean =>
  textOf(files.get(ACCEPTANCE_README) ?? '').includes(MODEL_WRITTEN);

type Run = Pick<RunState, 'settings' | 'origin'>;

/** What the project already had in that folder stays its own. */
export function isAcceptance({ settings, origin }: Run, path: string): boolean {
  if (!settings.acceptance || !path.startsWith(`${ACCEPTANCE}/`)) return false;
  return !origin?.files.has(path) && !settings.acceptance.notOwn?.includes(path);
}

function partOf(report: CheckReport, isKept: (path: string) => boolean): CheckReport {
  const tests = report.tests.filter(({ id }) => isKept(fileOf(id)));
  const lint = report.lint.filter(({ path }) => isKept(path));
  return tests.length === report.tests.length && lint.length === report.lint.length
    ? report
    : { ...report, tests, lint };
}

export const withoutAcceptance = (run: Run, report: CheckReport): CheckReport =>
  partOf(report, (path) => !isAcceptance(run, path));

export const onlyAcceptance = (run: Run, report: CheckReport): CheckReport =>
  partOf(report, (path) => isAcceptance(run, path));
