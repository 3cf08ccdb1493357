// Reads what guest/vitest-reporter.ts left. All of it is untrusted.
import { z } from 'zod';
import type { TestResult } from '../../../run/check.ts';
import type { Finding } from '../../../run/findings.ts';
import { unstoredSnapshots } from '../vitest/plan.ts';
import { idsIn, resultOf, unhandledResult, type Task } from '../vitest/results.ts';

const text = z.string().optional().catch(undefined);
const error = z.object({ name: text, message: text, stack: text, diff: text });
const task: z.ZodType<Task> = z.object({
  type: z.string(),
  name: z.string(),
  mode: z.string(),
  location: z.object({ line: z.int().positive() }).optional().catch(undefined),
  result: z.object({ state: z.string(), note: text, errors: z.array(error).optional() }).optional(),
  tasks: z.lazy(() => z.array(task)).optional(),
});
const report = z.object({
  root: z.string(),
  files: z.array(z.object({ path: z.string(), task })),
  errors: z.array(z.object({ path: z.string().catch(''), error })),
  unstored: z.number(),
});

/** Throws if it is no such report. */
export function readVitestReport(json: string): { results: TestResult[]; findings: Finding[] } {
  const { root, files, errors, unstored } = report.parse(JSON.parse(json));
  const relative = (path: string): string => path.slice(root.length + 1) || 'package.json';
  const results = files.flatMap(({ path, task: file }) =>
    [...idsIn(file, relative(path))].flatMap(([each, id]) => resultOf(each, id, relative(path), root) ?? []),
  );
  return {
    results: [...results, ...errors.map((each) => unhandledResult(each.error, relative(each.path), root))],
    findings: unstored > 0 ? [{ ...unstoredSnapshots('A test'), path: undefined }] : [],
  };
}
