import { z } from 'zod';
import { plural } from '../util/plural.ts';
import { appProblem, servers } from './browsing.ts';
import { finding, type Finding } from './findings.ts';
import { count } from './messages.ts';

export const testResult = z.object({
  /** Such as `tests/test_app.py::TestLogin::test_ok`. A file that cannot be collected has its path as its id. */
  id: z.string(),
  outcome: z.enum(['passed', 'failed', 'skipped']),
  path: z.string().nullable(),
  /** Where it failed, or else where it is defined. */
  line: count.nullable(),
  /** One line on why it failed or was skipped. */
  message: z.string().optional(),
  /** The traceback and captured output. */
  detail: z.string().optional(),
  /** It failed on something that this runtime lacks, and so says nothing of the code. */
  isUnsupported: z.literal(true).optional(),
  /** It already failed in the project that was imported. */
  isPreexisting: z.literal(true).optional(),
});
export type TestResult = z.infer<typeof testResult>;

export const lintError = z.object({
  path: z.string(),
  line: count,
  column: count,
  endLine: count.nullable(),
  endColumn: count.nullable(),
  code: z.string(),
  message: z.string(),
  /** The project that was imported already had it. */
  isPreexisting: z.literal(true).optional(),
});
export type LintError = z.infer<typeof lintError>;

export const checkReport = z.object({
  tests: z.array(testResult),
  lint: z.array(lintError),
  /** What the linter only suspects. It never fails a check. */
  lintNotes: z.array(lintError).optional(),
  /** How many of the linter's own errors are not in `lint`: the notes, those that a test disproved, and any past the limit. */
  lintSetAside: count.optional(),
  /** Why the check did not reach its end. A test that was running has failed with the same words. */
  aborted: z.string().nullable(),
  /** Facts about the runtime that bear on the result, such as a pinned version that was not used. */
  notes: z.array(z.string()),
  /** What only the checker can know to hold against the work, such as a test command that would not run. */
  findings: z.array(finding).optional(),
  /** Some tests or lint that bear on the change were left out. The findings say which. */
  isPartial: z.literal(true).optional(),
  /** It ran without a package that may be there next time. */
  lacksPackages: z.literal(true).optional(),
  /** What went wrong as its pages were opened. Absent if they were not. */
  app: z.array(appProblem).optional(),
  /** How its app is started outside the tab. */
  servers: servers.optional(),
  /** Modules that the runtime supplied and a clean install would not, each with its package; and where the project lists its own. */
  undeclared: z.object({ modules: z.record(z.string(), z.string()), manifests: z.array(z.string()) }).optional(),
});
export type CheckReport = z.infer<typeof checkReport>;

/** A check of the files, and what the gates made of it. */
export interface GatedCheck {
  report: CheckReport;
  findings: Finding[];
}

export type TestCounts = Record<TestResult['outcome'], number>;

/** The same files may well give another result, so it is never used twice. */
export const isProvisional = ({ aborted, lacksPackages }: CheckReport): boolean => aborted !== null || !!lacksPackages;

export function testsWith(report: CheckReport | null, outcome: TestResult['outcome']): TestResult[] {
  return report?.tests.filter((test) => test.outcome === outcome) ?? [];
}

export function countTests(report: CheckReport | null): TestCounts {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const test of report?.tests ?? []) counts[test.outcome]++;
  return counts;
}

/** Without the failures that an imported project came with. */
export function withoutPreexisting(report: CheckReport): CheckReport {
  const isNew = ({ isPreexisting }: TestResult | LintError): boolean => !isPreexisting;
  return { ...report, tests: report.tests.filter(isNew), lint: report.lint.filter(isNew) };
}

export function countPreexisting(report: CheckReport | null): { tests: number; lint: number } {
  const among = (items: (TestResult | LintError)[] = []): number => items.filter((item) => item.isPreexisting).length;
  return { tests: among(report?.tests), lint: among(report?.lint) };
}

/** Such as “2 failing tests and 1 lint error”. Empty if an imported project came with none. */
export function describePreexisting(report: CheckReport): string {
  const { tests, lint } = countPreexisting(report);
  return [tests && plural(tests, 'failing test'), lint && plural(lint, 'lint error')].filter(Boolean).join(' and ');
}

/** All that a check has to say beside its tests and lint. */
export function messagesIn(report: CheckReport | null): string[] {
  return [...(report?.findings?.map(({ message }) => message) ?? []), ...(report?.notes ?? [])];
}

export function fileOf(testId: string): string {
  return testId.split('::', 1)[0] ?? testId;
}

/** Those that an imported project came with do not count. */
export function hasFailures(report: CheckReport): boolean {
  const { aborted, lint, tests } = withoutPreexisting(report);
  return aborted !== null || lint.length > 0 || tests.some(({ outcome }) => outcome === 'failed');
}
