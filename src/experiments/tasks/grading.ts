import { z } from 'zod';
import type { TestResult } from '../../run/check.ts';
import { LIBRARY_FOLDER, type CaseOutput } from '../../run/confinement.ts';
import { readProject } from '../../run/contents.ts';
import { movedInto, isWithin } from '../../run/paths.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import { excludedBy } from '../../scoring/exclusion.ts';
import { metrics } from '../../scoring/metrics.ts';
import { kindForLanguage } from '../../kinds/index.ts';
import { type GradingEnvironment } from '../environment.ts';
import { tree, type Tree } from '../tree.ts';
import { inputOf, whyCaseFails, readCases, type Case } from './cases.ts';
import { confinementFor, type Library, type Problem, type Task } from './task.ts';

export const CASES_FILE = 'cases.json';
const CASE_SECONDS = 20;
const PYTEST_SECONDS = 600;
const MAX_FAILURES_KEPT = 20;
const MAX_MESSAGE = 1000;
/** All that the runtimes can import. */
const CODE = /\.(py[cw]?|pth|zip|wasm|[cm]?[jt]sx?)$/i;

const failure = z.object({ name: z.string(), message: z.string() });

export const grade = z.object({
  /** The files that were measured and run. */
  files: tree,
  /** Null if it could not be measured. It then scores 0, and is not run. */
  metrics: metrics.nullable(),
  reason: z.string().nullable(),
  passed: z.int().nonnegative(),
  total: z.int().nonnegative(),
  failures: z.array(failure),
});
export type Grade = z.infer<typeof grade>;

interface Outcome {
  name: string;
  /** Null if it passed. */
  message: string | null;
}

/** A grader that quotes a program's traceback has the cause at the end, and not in its first line. */
function causeOf({ message = '', detail = '' }: TestResult): string {
  if (!message.endsWith('Traceback (most recent call last):')) return message;
  return [...detail.matchAll(/^E +([\w.]*(?:Error|Exception)\b.*)/gm)].at(-1)?.[1] ?? message;
}

async function runTests(
  task: Task,
  problem: Problem,
  library: Library | null,
  files: ProjectFiles,
  environment: GradingEnvironment,
): Promise<Outcome[]> {
  const runtime = await environment.confined(kindForLanguage(task.language), confinementFor(task, library, problem));
  const tests = await readProject(new Map(problem.tests), environment.read);
  const { grader } = problem;
  if (grader.kind === 'pytest') {
    const limits = { seconds: PYTEST_SECONDS, signal: environment.signal };
    const results = await runtime.runGrader(files, { files: tests, requirements: grader.requirements }, limits);
    return results
      .filter(({ outcome }) => outcome !== 'skipped')
      .map((result) => ({ name: result.id, message: result.outcome === 'passed' ? null : causeOf(result) }));
  }
  const { entry, cases } = readCases(textOf(tests.get(CASES_FILE) ?? ''), CASES_FILE);
  if (!files.has(entry)) return cases.map(({ name }) => ({ name, message: `There is no ${entry}.` }));
  const run = (some: Case[]): Promise<CaseOutput[]> =>
    runtime.runCases(files, entry, some.map(inputOf), { seconds: CASE_SECONDS, signal: environment.signal });
  const outputs = await run(cases);
  const outcomes: Outcome[] = [];
  // Sandboxes share a process, and laptops sleep. So an aborted case is run again, until one is aborted twice.
  let isToBlame = false;
  for (const [index, each] of cases.entries()) {
    const first = outputs[index];
    const output: CaseOutput | undefined = first?.aborted && !isToBlame ? (await run([each]))[0] : first;
    if (!output) throw new Error('The runtime left out a case.');
    isToBlame ||= output.aborted !== null;
    outcomes.push({ name: each.name, message: whyCaseFails(each, output) });
  }
  return outcomes;
}

/** Measures a solution, and runs it in a fresh sandbox beside the library as it was given. */
export async function gradeSolution(
  task: Task,
  problem: Problem,
  library: Library | null,
  workspace: Tree,
  environment: GradingEnvironment,
): Promise<Grade> {
  const isExcluded = excludedBy(problem.exclude);
  const own = workspace.filter(([path]) => !isWithin(path, LIBRARY_FOLDER) && !isExcluded(path));
  const measurement = await environment.measure(await readProject(new Map(own), environment.read), task.language);
  if (!measurement.metrics) return { files: own, ...measurement, passed: 0, total: problem.testCount, failures: [] };

  // Code that is not counted is not run either, or a solution could hide in a tests folder. The task's own is restored.
  const counted = new Set(measurement.files.map(({ path }) => path));
  const files = own.filter(([path]) => counted.has(path) || !CODE.test(path));
  const written = new Set(workspace.map(([path]) => path));
  const restored = problem.starter.filter(([path]) => isExcluded(path) || written.has(path));
  const installed = library?.isInstalled ? movedInto(library.files, LIBRARY_FOLDER) : [];
  const project = await readProject(new Map([...restored, ...files, ...installed]), environment.read);

  const outcomes = await runTests(task, problem, library, project, environment);
  const failures = outcomes.flatMap(({ name, message }) =>
    message === null ? [] : { name, message: message.slice(0, MAX_MESSAGE).toWellFormed() },
  );
  return {
    files,
    metrics: measurement.metrics,
    reason: null,
    passed: outcomes.length - failures.length,
    total: Math.max(outcomes.length, problem.testCount),
    failures: failures.slice(0, MAX_FAILURES_KEPT),
  };
}
