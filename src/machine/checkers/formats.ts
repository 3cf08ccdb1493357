// The files that a kind's linter does not read: pages, scripts for the browser, styles and data.
import type { CheckReport } from '../../run/check.ts';
import type { FileTree } from '../../run/contents.ts';
import type { CodeReader } from '../code-reader.ts';
import { isForTests, isSetAside, type Layout } from '../layout.ts';

/** A test's data may be broken on purpose. */
export const isParsedByFormat = (path: string, layout: Layout): boolean =>
  !layout.source.test(path) && !isSetAside(path) && (!isForTests(path, layout) || /\.[jt]sx$/.test(path));

/** Adds the syntax errors of these files, where the runtime has reported none. */
export async function withFormatErrors(
  report: CheckReport,
  files: FileTree,
  paths: Iterable<string>,
  code: CodeReader,
  layout: Layout,
): Promise<CheckReport> {
  const reported = new Set(report.lint.map(({ path }) => path));
  const wanted = [...paths].filter((path) => isParsedByFormat(path, layout) && !reported.has(path)).sort();
  const lint = [...report.lint];
  for (const path of wanted) lint.push(...((await code.errors(files, path)) ?? []));
  return lint.length === report.lint.length ? report : { ...report, lint };
}
