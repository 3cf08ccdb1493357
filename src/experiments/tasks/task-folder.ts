// Reads the public benchmark's layout, which is ours too.
import { z } from 'zod';
import { LIBRARY_FOLDER } from '../../run/confinement.ts';
import { filesBelow, tidyPath } from '../../run/paths.ts';
import { metrics, type Metrics } from '../../scoring/metrics.ts';
import { secretIn } from '../../secrets/index.ts';
import { plainTextOf } from '../../util/text-of.ts';
import { whyNotStorable, type Folder } from '../tree.ts';
import { readCases } from './cases.ts';
import { CASES_FILE } from './grading.ts';
import { readLibrary, type BroughtLibrary } from './library-folder.ts';
import { Place } from './place.ts';
import { readText } from './settings-files.ts';
import { packagesOfGrader, packagesOfSolutions, pythonIn, readSharedPackages } from './shared-packages.ts';
import { placedBy } from './solve-script.ts';
import { language, NO_LIBRARY, type Problem, type Task } from './task.ts';

const MAX_PROBLEMS = 500;
const TASK_FILE = /^(.*\/)?task\.ya?ml$/i;
/** The public benchmark's own verifier, and what its references keep for it. */
const FOR_THE_HARNESS =
  /^((test|behavior|solve|setup)\.sh|static_measure\.py|static_reference\.json|ruff\.toml|_starter\/.*)$/i;
const OPENS_SOCKETS = /^[ \t]*(import|from)[ \t]+(socket|socketserver|http\.(server|client)|uvicorn)\b/m;

/** As its folder states it. Nothing has been installed or run yet. */
export interface TaskSource extends Pick<Task, 'name' | 'language' | 'libraryName' | 'brief' | 'forbidden'> {
  /** A library can be used without those of its `related` packages that cannot be had. */
  production: { name: string; requirements: string[]; related: string[] }[];
  mine: BroughtLibrary | null;
  problems: ProblemSource[];
  leftOut: Refusal[];
}

export interface ProblemSource extends Pick<
  Problem,
  'name' | 'instruction' | 'exclude' | 'production' | 'packages' | 'grader' | 'testCount'
> {
  starter: Folder;
  tests: Folder;
  /** By the library that each uses. */
  solutions: ReadonlyMap<string, Folder>;
  reference: { library: string; metrics: Metrics | null };
}

/** What cannot run in a page. */
export interface Refusal {
  name: string;
  reason: string;
}

const name = z.union([z.string(), z.number()]).transform(String).pipe(z.string().trim().min(1));
const taskFile = z.object({
  library_name: name,
  language: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum([...language.options, 'rust', 'haskell'])),
  spine: name.nullish(),
  existing_libraries: z.record(z.string(), z.string()).nullish(),
  existing_library_problems: z.record(z.string(), z.array(name)).nullish(),
  problems: z
    .array(name)
    .min(1)
    .max(MAX_PROBLEMS)
    .refine((names) => new Set(names).size === names.length, 'a problem is listed twice'),
});
const libraryFile = z
  .object({
    source: name.nullish(),
    related_dependencies: z.record(z.string(), z.string()).nullish(),
    isolation_identifiers: z.array(name).min(1),
  })
  .refine((given) => given.source ?? given.related_dependencies, { path: ['source'], error: 'it is missing' });
const problemFile = z.object({
  artifacts: z
    .array(
      z.union([
        z.string().transform(() => ({ exclude: [] })),
        z.object({ exclude: z.array(z.string().min(1)).default([]) }),
      ]),
    )
    .default([]),
});
const referenceFile = z.object({ library: name, metrics });

class CannotRun extends Error {}

/** The files that a run or a sandbox gets. */
function contentsOf(place: Place): Folder {
  const kept = [...place.files].filter(([path]) => !FOR_THE_HARNESS.test(path));
  for (const [path, content] of kept) {
    const problem = whyNotStorable(path, content);
    if (problem) throw new CannotRun(`${place.path}/${path}: ${problem}`);
  }
  return new Map(kept);
}

/** An experiment is shared with its tasks' files. Dropping the file could change the score, so the problem goes. */
function withoutSecrets(place: Place): Folder {
  const files = contentsOf(place);
  for (const [path, content] of files) {
    const secret = secretIn(path, content);
    if (secret) throw new CannotRun(`${place.path}/${path} must stay on your machine, since ${secret.reason}`);
  }
  return files;
}

function readSolution(place: Place, starter: Folder): Folder {
  const placed = placedBy(plainTextOf(place.find('solve.sh') ?? ''), withoutSecrets(place), starter);
  return contentsOf(new Place(placed, place.path));
}

function readGrader(
  place: Place,
  isPython: boolean,
  packagesOf: (tests: Folder) => string[],
): Pick<ProblemSource, 'tests' | 'grader' | 'testCount'> {
  const cases = place.find(CASES_FILE);
  const tests = contentsOf(place);
  const hasPytest = [...tests.keys()].some((path) => /(^|\/)test_[^/]*\.py$/.test(path));
  if (cases !== undefined && !hasPytest) {
    const file = `${place.path}/${CASES_FILE}`;
    const read = readCases(readText(cases, file), file);
    const tidy = new Map([[CASES_FILE, JSON.stringify(read, null, 1)]]);
    return { tests: tidy, grader: { kind: 'cases' }, testCount: read.cases.length };
  }
  const hasScript = [...place.files.keys()].some((path) => /\.sh$/i.test(path));
  if (!hasPytest && hasScript) throw new CannotRun('its grader is a shell script');
  if (!hasPytest) throw new Error(`${place.path} has neither ${CASES_FILE} nor a pytest file named test_*.py.`);
  if (!isPython) throw new CannotRun('its grader is Python that drives Node');
  if (OPENS_SOCKETS.test(pythonIn(tests))) throw new CannotRun('its grader needs sockets');
  return { tests, grader: { kind: 'pytest', requirements: packagesOf(tests) }, testCount: 0 };
}

function readProblem(
  task: Place,
  problem: string,
  production: string | null,
  source: Omit<TaskSource, 'problems' | 'leftOut'>,
  shared: readonly string[],
): ProblemSource {
  const place = task.below(`evaluation/${problem}`);
  if (place.files.size === 0) throw new Error(`${task.path}/task.yaml, problems: there is no evaluation/${problem}.`);
  const instruction = place.text('instruction.md');
  const starter = withoutSecrets(place.below('workspace'));
  if (filesBelow(starter, LIBRARY_FOLDER).size > 0)
    throw new CannotRun(`its workspace has a folder named ${LIBRARY_FOLDER}`);
  const names = [...source.production.map((each) => each.name), ...(source.mine ? [source.mine.name] : []), NO_LIBRARY];
  const solutions = new Map(
    names
      .map((each) => [each, readSolution(place.below(`solution/${each}`), starter)] as const)
      .filter(([, { size }]) => size > 0),
  );
  const packages = packagesOfSolutions([starter, ...solutions.values()], shared, source.forbidden);
  const grader = readGrader(place.below('tests'), source.language === 'python', (tests) =>
    packagesOfGrader(tests, shared, source.forbidden, packages),
  );
  const stated = 'tests/static_reference.json';
  const reference =
    place.find(stated) === undefined
      ? { library: production ?? source.mine?.name ?? NO_LIBRARY, metrics: null }
      : place.settings(referenceFile, stated);
  if (!solutions.has(reference.library)) throw new Error(`${place.path}/solution/${reference.library} is missing.`);
  const { artifacts } =
    place.find('task.toml') === undefined ? { artifacts: [] } : place.settings(problemFile, 'task.toml');
  const exclude = artifacts.flatMap((artifact) => artifact.exclude);
  return { name: problem, instruction, starter, exclude, production, packages, solutions, reference, ...grader };
}

/** A Python dependency is stated as a whole requirement, and one for Node may be only a range. */
function requirementsOf(
  { source, related_dependencies }: z.infer<typeof libraryFile>,
  isPython: boolean,
): Omit<TaskSource['production'][number], 'name'> {
  const related = Object.entries(related_dependencies ?? {}).map(([key, stated]) =>
    isPython || stated.startsWith(`${key}@`) ? stated : `${key}@${stated}`,
  );
  return source ? { requirements: [source], related } : { requirements: related, related: [] };
}

function readTask(place: Place): TaskSource | Refusal {
  const stated = place.settings(taskFile, 'task.yaml');
  const parsed = language.safeParse(stated.language);
  if (!parsed.success)
    return { name: place.path, reason: `it is in ${stated.language.replace(/./, (first) => first.toUpperCase())}` };
  const existing = Object.entries(stated.existing_libraries ?? {}).map(([key, folder]) => ({
    name: key,
    ...place.below(tidyPath(folder)).settings(libraryFile, 'config.yaml'),
  }));
  const spine = stated.spine ?? (existing.length === 1 ? existing[0]?.name : null) ?? null;
  const assigned = Object.entries(stated.existing_library_problems ?? {});
  const requireListed = (field: string, library: string | null): void => {
    if (!existing.some((each) => each.name === library))
      throw new Error(`${place.path}/task.yaml, ${field}: it must name one of existing_libraries.`);
  };
  if (spine !== null || existing.length > 0) requireListed('spine', spine);
  for (const [library] of assigned) requireListed(`existing_library_problems.${library}`, library);

  const own = place.below(LIBRARY_FOLDER).files;
  const source = {
    name: place.path,
    language: parsed.data,
    libraryName: parsed.data === 'python' ? stated.library_name.replaceAll('-', '_') : stated.library_name,
    brief: place.find('design/instruction.md') === undefined ? null : place.text('design/instruction.md'),
    production: existing.map((each) => ({ name: each.name, ...requirementsOf(each, parsed.data === 'python') })),
    forbidden: existing.flatMap((each) => each.isolation_identifiers),
    mine: own.size > 0 ? readLibrary(own, stated.library_name) : null,
  };
  const shared = parsed.data === 'python' ? readSharedPackages(place) : [];
  const [problems, leftOut]: [ProblemSource[], Refusal[]] = [[], []];
  for (const problem of stated.problems) {
    try {
      const production = assigned.find(([, names]) => names.includes(problem))?.[0] ?? spine;
      problems.push(readProblem(place, problem, production, source, shared));
    } catch (error) {
      if (!(error instanceof CannotRun)) throw error;
      leftOut.push({ name: problem, reason: error.message });
    }
  }
  return problems.length > 0
    ? { ...source, problems, leftOut }
    : { name: place.path, reason: leftOut[0]?.reason ?? '' };
}

/** One task's folder, or a checkout of many. Throws for a malformed one, naming the file and the field. */
export function readTasks(files: Folder, folderName: string): { tasks: TaskSource[]; refused: Refusal[] } {
  const roots = [
    ...new Set([...files.keys()].flatMap((path) => (TASK_FILE.test(path) ? path.replace(/\/?[^/]*$/, '') : []))),
  ];
  const outermost = roots.filter(
    (root) => !roots.some((other) => other !== root && `/${root}`.startsWith(other ? `/${other}/` : '/')),
  );
  if (roots.length === 0) throw new Error(`${folderName || 'That'} has no task.yaml, so it is not a task’s folder.`);
  const lastPartOf = (root: string): string => root.split('/').at(-1) || folderName || 'task';
  const nameOf = (root: string): string =>
    outermost.some((other) => other !== root && lastPartOf(other) === lastPartOf(root)) ? root : lastPartOf(root);
  const read = outermost.sort().map((root) => readTask(new Place(filesBelow(files, root), nameOf(root))));
  return { tasks: read.filter((each) => 'problems' in each), refused: read.filter((each) => 'reason' in each) };
}
