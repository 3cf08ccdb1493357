// From a task as its folder states it to one that is known to work here.
import { LIBRARY_FOLDER, NotInstallable } from '../../run/confinement.ts';
import { readProject } from '../../run/contents.ts';
import { movedInto } from '../../run/paths.ts';
import type { Metrics } from '../../scoring/metrics.ts';
import { jobId } from '../job.ts';
import { kindForLanguage } from '../../kinds/index.ts';
import { type GradingEnvironment } from '../environment.ts';
import type { Folder, StagedContents, Tree } from '../tree.ts';
import { isPassedByNothing, readCases } from './cases.ts';
import { CASES_FILE, gradeSolution, type Grade } from './grading.ts';
import type { BroughtLibrary } from './library-folder.ts';
import type { ProblemSource, Refusal, TaskSource } from './task-folder.ts';
import { confinementFor, NO_LIBRARY, productionOf, type Library, type Problem, type Task } from './task.ts';

const IMPORT_SECONDS = 60;
const NOT_MEASURED: Metrics = {
  stmts: 0,
  sloc: 0,
  cog_complex: 0,
  cyc_complex: 0,
  halstead_volume: 0,
  parse_tokens: 0,
};

/** For grading files that are not stored yet: it reads what is staged. */
export interface StagingEnvironment extends GradingEnvironment {
  staged: StagedContents;
}

export function stageLibrary({ name, files, requirements }: BroughtLibrary, staged: StagedContents): Library {
  return { name, files: staged.put(files), requirements, isInstalled: true };
}

/** The one test that a library must pass. Resolves to why it fails, or null. */
export async function whyNotImportable(
  task: Task,
  library: Library,
  environment: GradingEnvironment,
): Promise<string | null> {
  const kind = kindForLanguage(task.language);
  const [entry, code] = kind.toolchain.importProbe(library.name);
  const files = await readProject(new Map(movedInto(library.files, LIBRARY_FOLDER)), environment.read);
  const runtime = await environment.confined(kind, confinementFor(task, library));
  const input = { args: [], stdin: '', env: {}, files: {}, wanted: [] };
  const limits = { seconds: IMPORT_SECONDS, signal: environment.signal };
  const [output] = await runtime.runCases(new Map([...files, [entry, code]]), entry, [input], limits);
  if (output?.exitCode === 0) return null;
  const lines = output?.stderr.trim().split('\n') ?? [];
  const cause = output?.aborted ?? lines.findLast((line) => /^\w*(Error|Exception)\b/.test(line)) ?? lines.at(-1) ?? '';
  return `${library.name} cannot be imported: ${cause.slice(0, 500).toWellFormed()}`;
}

/** Installs the production libraries that the problems use, to read their sources. */
export async function openTask(
  source: TaskSource,
  staging: StagingEnvironment,
): Promise<{ task: Task; notes: string[] }> {
  const { name, language, libraryName, brief, forbidden } = source;
  const mine = source.mine && stageLibrary(source.mine, staging.staged);
  const task: Task = { name, language, libraryName, brief, production: [], forbidden, mine, problems: [] };
  const used = new Set(source.problems.flatMap(({ production, reference }) => [production, reference.library]));
  const notes: string[] = [];
  for (const stated of source.production.filter((each) => used.has(each.name))) {
    const library: Library = { ...stated, files: [], isInstalled: false };
    const read = await (
      await staging.confined(kindForLanguage(language), confinementFor(task, library))
    ).readPackages();
    task.production.push({ ...library, files: staging.staged.put(read.files) });
    notes.push(...read.notes.map((note) => `${name}: ${note}`));
  }
  return { task, notes };
}

function stageProblem({ solutions, ...source }: ProblemSource, library: string, staged: StagedContents): Problem {
  const files: Tree = staged.put(new Map([...source.starter, ...(solutions.get(library) ?? [])]));
  return {
    ...source,
    id: '',
    starter: staged.put(source.starter),
    tests: staged.put(source.tests),
    reference: { library, files, metrics: source.reference.metrics ?? NOT_MEASURED },
  };
}

/** Grades the problem's own solution with the named library, as a trial would be graded. */
export function gradeReference(
  task: Task,
  source: ProblemSource,
  name: string,
  staging: StagingEnvironment,
): Promise<Grade> {
  const problem = stageProblem(source, name, staging.staged);
  const library = name === NO_LIBRARY ? null : (productionOf(task, name) ?? task.mine);
  return gradeSolution(task, problem, library, problem.reference.files, staging);
}

async function importsLibrary(files: Folder, name: string, { syntax }: StagingEnvironment): Promise<boolean> {
  const outlines = await Promise.all([...files].map(([path, text]) => syntax.outline(path, text)));
  const modules = outlines.flatMap((outline) => outline?.imports ?? []).map(({ module }) => module);
  return modules.some((module) => module === name || [`${name}.`, `${name}/`].some((part) => module.startsWith(part)));
}

/** Why a problem whose reference passes would still say nothing of a library, or null. */
export async function whyPointless(
  task: Task,
  source: ProblemSource,
  staging: StagingEnvironment,
): Promise<string | null> {
  const cases = source.grader.kind === 'cases' ? source.tests.get(CASES_FILE) : undefined;
  if (cases !== undefined && readCases(cases, CASES_FILE).cases.every(isPassedByNothing))
    return 'a program that does nothing passes every case. Add a case that expects some output.';
  const { library } = source.reference;
  if (library !== task.mine?.name) return null;
  if (await importsLibrary(source.solutions.get(library) ?? new Map(), library, staging)) return null;
  // Reading misses an import by path or by a computed name, so the reference is also tried without the library.
  const without = await gradeReference({ ...task, mine: null }, source, library, staging);
  return without.passed < without.total
    ? null
    : `its reference never imports ${library}, and solutions are measured against it. Write it with ${library}.`;
}

export function whyNotPassing({ reason, passed, total, failures: [first] }: Grade): string | null {
  if (reason !== null) return `its reference cannot be measured. ${reason}`;
  if (first) return `its reference passes ${passed} of ${total} tests here. ${first.name}: ${first.message}`;
  return total === 0 ? 'it has no test that runs' : null;
}

export interface Admitted {
  task: Task;
  leftOut: Refusal[];
  notes: string[];
}

/** Takes only the problems whose reference passes here. The built-in ones are trusted, since the tests check them. */
export async function admit(
  source: TaskSource,
  isTrusted: boolean,
  staging: StagingEnvironment,
  onProblem: (name: string) => void,
): Promise<Admitted> {
  const { task, notes } = await openTask(source, staging);
  const leftOut: Refusal[] = [];
  const take = (problem: Problem): number => task.problems.push({ ...problem, id: jobId(problem) });
  for (const stated of source.problems) {
    const { library, metrics } = stated.reference;
    const problem = stageProblem(stated, library, staging.staged);
    if (isTrusted && metrics) {
      take(problem);
      continue;
    }
    onProblem(stated.name);
    const graded = await gradeReference(task, stated, library, staging).catch((error: unknown) => {
      if (error instanceof NotInstallable) return error.message;
      throw error;
    });
    const reason =
      typeof graded === 'string' ? graded : (whyNotPassing(graded) ?? (await whyPointless(task, stated, staging)));
    if (reason !== null) leftOut.push({ name: stated.name, reason });
    else if (typeof graded !== 'string' && graded.metrics) {
      const reference = { ...problem.reference, metrics: metrics ?? graded.metrics };
      take({ ...problem, reference, testCount: graded.total });
    }
  }
  return { task, leftOut, notes };
}
