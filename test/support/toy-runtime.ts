import type { CheckReport, TestResult } from '../../src/run/check.ts';
import type { Runtime } from '../../src/run/runtime.ts';

/**
 * A language small enough to check in microseconds, for tests that drive thousands of steps. In a file whose name starts
 * with `test`, `pass NAME`, `fail NAME MESSAGE` and `skip NAME` are tests, `broken` cannot be collected and `hang` times out. `lint`
 * is a lint error anywhere, and a file named `incomplete` makes the project so. A script prints its own text.
 */
export function toyRuntime(): Runtime & { checks: number } {
  const outcomes = { pass: 'passed', fail: 'failed', skip: 'skipped' } as const;
  return {
    checks: 0,
    check(files, _limits, scope) {
      this.checks++;
      const report: CheckReport = { tests: [], lint: [], aborted: null, notes: [] };
      if (files.has('incomplete'))
        report.findings = [
          { kind: 'incomplete', severity: 'caveat', message: 'There is no test command.', due: 'end' },
        ];
      for (const [path, content] of files) {
        const text = String(content);
        if (/^lint$/m.test(text) && (scope?.lint.includes(path) ?? true))
          report.lint.push({
            path,
            line: 1,
            column: 1,
            endLine: null,
            endColumn: null,
            code: 'toy',
            message: 'Bad line',
          });
        if (!path.startsWith('test') || scope?.tests?.includes(path) === false) continue;
        if (/^hang$/m.test(text)) {
          const aborted = `Timed out while running ${path}`;
          const hung = { id: path, outcome: 'failed' as const, path, line: 1, message: aborted };
          return Promise.resolve({ ...report, aborted, tests: [...report.tests, hung] });
        }
        const tests = [...text.matchAll(/^(pass|fail|skip) (\S+) ?(.*)/gm)].map(
          ([, word, name, message]): TestResult => {
            return {
              id: `${path}::${name}`,
              outcome: outcomes[word as 'pass'],
              path,
              line: 1,
              message,
              detail: message,
            };
          },
        );
        report.tests.push(
          ...(/^broken$/m.test(text) ? [{ id: path, outcome: 'failed' as const, path, line: 1 }] : tests),
        );
      }
      return Promise.resolve(report);
    },
    run: (files, { path }) => Promise.resolve({ output: String(files.get(path)), exitCode: 0, aborted: null }),
  };
}
