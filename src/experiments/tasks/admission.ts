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
import { Installer } from './installing.ts';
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

interface Opened {
  task: Task;
  notes: string[];
  /** Why each library that cannot be installed cannot, by its name. */
  unusable: Map<string, string>;
  /** Why each of a library's related packages that it goes without cannot be had, by the library's name. */
  lacks: Map<string, string[]>;
  installer: Installer;
}

/** Installs the production libraries that the problems use, to read their sources. */
export async function openTask(source: TaskSource, staging: StagingEnvironment): Promise<Opened> {
  const { name, language, libraryName, brief, forbidden } = source;
  const mine = source.mine && stageLibrary(source.mine, staging.staged);
  const task: Task = { name, language, libraryName, brief, production: [], forbidden, mine, problems: [] };
  const installer = new Installer(language, staging);
  const opened: Opened = { task, notes: [], unusable: new Map(), lacks: new Map(), installer };
  const used = new Set(source.problems.flatMap(({ production, reference }) => [production, reference.library]));
  for (const stated of source.production.filter((each) => used.has(each.name))) {
    const alone = await installer.install(stated.requirements);
    if (alone instanceof NotInstallable) {
      opened.unusable.set(stated.name, alone.message);
      continue;
    }
    const { kept, lacks, notes } = await installer.add(stated.requirements, stated.related);
    const [requirements, files] = [[...stated.requirements, ...kept], staging.staged.put(alone.files)];
    task.production.push({ name: stated.name, requirements, files, isInstalled: false });
    opened.lacks.set(stated.name, lacks);
    opened.notes.push(
      ...(kept.length > 0 ? notes : alone.notes),
      ...lacks.map((lack) => `${stated.name} runs without a related package. ${lack}`),
    );
  }
  return opened;
}

function stageProblem(stated: ProblemSource, library: string, staged: StagedContents): Problem {
  const { solutions, packages = [], ...source } = stated;
  const files: Tree = staged.put(new Map([...source.starter, ...(solutions.get(library) ?? [])]));
  return {
    ...source,
    ...(packages.length > 0 && { packages }),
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

/** The problem with the packages that can be had and its reference's figures, or why it cannot be used. */
async function tryProblem(
  { task, installer, lacks: lacksOf, notes }: Opened,
  stated: ProblemSource,
  staging: StagingEnvironment,
): Promise<Problem | string> {
  const { library, metrics } = stated.reference;
  const base = (productionOf(task, library) ?? (library === NO_LIBRARY ? null : task.mine))?.requirements ?? [];
  const added = await installer.add(base, stated.packages ?? []);
  const forGrader = await installer.add(
    [...base, ...added.kept],
    stated.grader.kind === 'pytest' ? stated.grader.requirements : [],
  );
  if (forGrader.lacks.length > 0) return `its grader lacks a package. ${forGrader.lacks.join(' ')}`;

  const source = { ...stated, packages: added.kept };
  const graded = await gradeReference(task, source, library, staging).catch((error: unknown) => {
    if (error instanceof NotInstallable) return error.message;
    throw error;
  });
  if (typeof graded === 'string') return graded;
  const failure = whyNotPassing(graded);
  if (failure !== null) return [failure, ...added.lacks, ...(lacksOf.get(library) ?? [])].join('\n');
  const pointless = await whyPointless(task, source, staging);
  if (pointless !== null) return pointless;

  notes.push(...added.notes, ...forGrader.notes);
  notes.push(...added.lacks.map((lack) => `${stated.name} runs without a package that a solution may use. ${lack}`));
  const problem = stageProblem(source, library, staging.staged);
  const reference = { ...problem.reference, metrics: metrics ?? graded.metrics ?? NOT_MEASURED };
  return { ...problem, reference, testCount: graded.total };
}

/** Takes only the problems whose reference passes here. The built-in ones are trusted, since the tests check them. */
export async function admit(
  source: TaskSource,
  isTrusted: boolean,
  staging: StagingEnvironment,
  onProblem: (name: string) => void,
): Promise<Admitted> {
  const opened = await openTask(source, staging);
  const { task, unusable } = opened;
  const problemOf = (stated: ProblemSource): Promise<Problem | string> | Problem | string => {
    const { library, metrics } = stated.reference;
    const cause = unusable.get(library) ?? unusable.get(stated.production ?? library);
    if (cause !== undefined) return `its library cannot run here. ${cause}`;
    if (isTrusted && metrics) return stageProblem(stated, library, staging.staged);
    onProblem(stated.name);
    return tryProblem(opened, stated, staging);
  };
  const leftOut: Refusal[] = [];
  for (const stated of source.problems) {
    const problem = await problemOf(stated);
    if (typeof problem === 'string') leftOut.push({ name: stated.name, reason: problem });
    else task.problems.push({ ...problem, id: jobId(problem) });
  }
  return { task, leftOut, notes: [...new Set(opened.notes)].map((note) => `${task.name}: ${note}`) };
}
