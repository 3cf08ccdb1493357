import type { CheckReport, TestCounts } from '../run/check.ts';
import type { Placement } from '../ui/automation/api.ts';
import { withPage } from './headless.ts';
import { describeResult, FELL_SHORT, plainLine, SUCCESS } from './output.ts';
import { listFolder, readAsBase64 } from './read-folder.ts';

interface Options extends Placement {
  timeout?: number;
  packageIndex?: string;
  json?: boolean;
}

/** Returns whether the folder passed. */
function print(path: string, report: CheckReport, asJson: boolean): boolean {
  const tests: TestCounts = { passed: 0, failed: 0, skipped: 0 };
  for (const { outcome } of report.tests) tests[outcome]++;
  const errors = report.lint.length;
  const details = [
    ...report.lint.map((error) => `${error.path}:${error.line}:${error.column}: ${error.message} (${error.code})`),
    ...report.tests.flatMap((test) => (test.outcome === 'failed' ? `FAILED ${test.id}: ${test.message ?? ''}` : [])),
    ...(tests.passed + tests.failed === 0 ? ['No test ran, which is not a pass.'] : []),
    ...report.notes,
  ];
  console.log(
    asJson ? JSON.stringify({ path, tests, errors }) : `${plainLine(path)}: ${describeResult(tests, errors)}`,
  );
  for (const line of details) console[asJson ? 'error' : 'log'](`  ${plainLine(line)}`);
  return tests.passed > 0 && tests.failed + errors === 0;
}

export async function check(
  folders: string[],
  { timeout, packageIndex, json = false, ...placement }: Options,
): Promise<number> {
  // A mistyped folder is reported before any time is spent on the others.
  const listed = await Promise.all(folders.map(async (folder) => ({ folder, paths: await listFolder(folder) })));
  return withPage(async (call) => {
    if (packageIndex !== undefined) await call('usePackageIndex', packageIndex);
    let exitCode = SUCCESS;
    for (const { folder, paths } of listed) {
      const report = await call('check', await readAsBase64(folder, paths), timeout, placement);
      if (!print(folder, report, json)) exitCode = FELL_SHORT;
    }
    return exitCode;
  });
}
