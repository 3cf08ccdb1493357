// The check of a project that existed before the run. Only what the run broke counts against it.
import { withoutAcceptance } from '../../run/acceptance/files.ts';
import { fileOf, hasFailures, type CheckReport, type LintError, type TestResult } from '../../run/check.ts';
import { changedPaths, readProject, type FileTree } from '../../run/contents.ts';
import type { RunEvent } from '../../run/events.ts';
import type { Finding } from '../../run/findings.ts';
import { plural } from '../../util/plural.ts';
import type { ProjectFiles, Scope } from '../../run/runtime.ts';
import type { Narrowed, Origin, RunState } from '../../run/state.ts';
import { CodeReader } from '../code-reader.ts';
import type { CodeEnvironment } from '../environment.ts';
import { isTestFile, type Layout } from '../layout.ts';
import { affectedBy, takeLines } from './affected.ts';
import { withJourneys, withPages } from './app.ts';
import { withFormatErrors } from './formats.ts';

/** Beside the changed files. pylint takes about a minute over this many in a browser. */
const MAX_LINES_LINTED = 15_000;
/** Of test files, when the whole suite does not finish. */
const MAX_LINES_TESTED = 4000;

type Check = (files: ProjectFiles, scope: Scope) => Promise<CheckReport>;

/** Line numbers move with every edit, so each old error excuses one new one that reads the same. */
function markPreexistingErrors(now: LintError[], before: LintError[]): LintError[] {
  const keyOf = ({ path, code, message }: LintError): string =>
    [path, code, message.replaceAll(/\bline \d+/g, '')].join();
  const left = new Map<string, number>();
  for (const error of before) left.set(keyOf(error), (left.get(keyOf(error)) ?? 0) + 1);
  return now.map((error) => {
    const count = left.get(keyOf(error)) ?? 0;
    left.set(keyOf(error), count - 1);
    return count > 0 ? { ...error, isPreexisting: true } : error;
  });
}

/** No excuse holds for a test that has passed since or is locked, nor for a changed file that fails whole. */
function markPreexistingFailures(
  { tests, aborted }: CheckReport,
  { accepted, locked, testHistory }: RunState,
  changed: string[],
): TestResult[] {
  const isExcused = ({ id, isPreexisting }: TestResult): boolean =>
    isPreexisting === true && !testHistory.lives.get(id)?.hasPassed && !changed.includes(id) && !locked.has(fileOf(id));
  const excused = new Map(accepted?.tests.filter(isExcused).map((test) => [test.id, test]));
  // One that could not be checked at first may well have been sound.
  const isStillExcused = ({ id, outcome, message, isUnsupported }: TestResult): boolean =>
    outcome === 'failed' &&
    excused.has(id) &&
    message !== aborted &&
    (!excused.get(id)?.isUnsupported || !!isUnsupported);
  return tests.map((test) => (isStillExcused(test) ? { ...test, isPreexisting: true } : test));
}

async function takeBaseline(original: ProjectFiles, paths: string[] | null, check: Check): Promise<RunEvent[]> {
  const { tests, aborted, lacksPackages } = await check(original, { lint: [], tests: paths });
  if (aborted === null)
    return [{ type: 'baselined', tests, paths: paths ?? [], aborted, ...(lacksPackages && { lacksPackages }) }];
  // The others are tried again without the file that was running.
  const running = fileOf(tests.find(({ message }) => message === aborted)?.id ?? '');
  return [{ type: 'baselined', tests: [], paths: paths?.includes(running) ? [running] : (paths ?? []), aborted }];
}

/** The test files to run when not all can be. It only grows, so that no test vanishes by being left out. */
export function narrowedTests(
  state: RunState,
  origin: Origin,
  { tried, unfinished }: Narrowed,
  layout: Layout,
): string[] {
  const own = [...changedPaths(origin.files, state.files), ...state.locked];
  const ownTests = own.filter((path) => isTestFile(path, layout));
  const wanted = new Set([...tried.filter((path) => !unfinished.includes(path)), ...ownTests]);
  return [...wanted].filter((path) => state.files.has(path)).sort();
}

export async function checkImported(
  state: RunState,
  origin: Origin,
  layout: Layout,
  environment: CodeEnvironment,
): Promise<CheckReport | RunEvent[]> {
  const { runtime, syntax, read, signal } = environment;
  const { checkSeconds: seconds } = state.settings;
  const limits = { seconds, signal };
  const check: Check = async (files, scope) => {
    const report = await runtime.check(files, limits, scope);
    return scope.tests?.length === 0 && files === original ? report : withJourneys(report, files, runtime, limits);
  };
  const original = await readProject(origin.files, read);
  if (!origin.baseline) return takeBaseline(original, null, check);

  const files = await readProject(state.files, read);
  const changed = changedPaths(origin.files, state.files);
  const isSource = (path: string): boolean => layout.source.test(path);
  const others = affectedBy(changed, original, files, isSource);

  const { narrowed } = origin.baseline;
  if (narrowed) {
    const isTest = (path: string): boolean => isTestFile(path, layout);
    const wanted = [
      ...[...changed, ...state.locked].filter(isTest),
      ...takeLines(others.filter(isTest), files, MAX_LINES_TESTED),
    ];
    const untried = [...new Set(wanted)].filter((path) => original.has(path) && !narrowed.tried.includes(path));
    if (untried.length > 0) return takeBaseline(original, untried, check);
  }

  const linted = takeLines(others, files, MAX_LINES_LINTED);
  const lint = [...changed.filter((path) => files.has(path)), ...linted];
  const tests = narrowed && narrowedTests(state, origin, narrowed, layout);
  const code = new CodeReader(syntax, read, layout);
  const checkWhole = async (project: ProjectFiles, tree: FileTree, scope: Scope): Promise<CheckReport> =>
    withFormatErrors(await check(project, scope), tree, scope.lint, code, layout);
  const report = await checkWhole(files, state.files, { lint, tests });
  if (origin.baseline.lacksPackages && !report.lacksPackages && !narrowed) {
    // What failed for want of a package may well have been sound.
    const again = await takeBaseline(original, null, check);
    if (again.every((event) => event.type === 'baselined' && !event.lacksPackages && event.aborted === null))
      return again;
  }
  const suspects = [...new Set(report.lint.map(({ path }) => path))].filter((path) => original.has(path));
  const before =
    suspects.length > 0 ? (await checkWhole(original, origin.files, { lint: suspects, tests: [] })).lint : [];

  const unlinted = others.length - linted.length;
  const gaps = [
    narrowed && `The project’s own tests did not finish (${narrowed.why}), so only the test files near the change ran.`,
    unlinted > 0 && `${plural(unlinted, 'more file')} that the change may affect went unlinted.`,
  ].filter((gap) => typeof gap === 'string');
  const partial = gaps.map((message): Finding => ({ kind: 'partial', severity: 'caveat', message, due: 'never' }));
  const marked: CheckReport = {
    ...report,
    tests: markPreexistingFailures(report, state, changed),
    lint: markPreexistingErrors(report.lint, before),
    ...(partial.length > 0 && { findings: [...partial, ...(report.findings ?? [])], isPartial: true }),
  };
  return hasFailures(withoutAcceptance(state, marked))
    ? marked
    : withPages(marked, { files, original, layout }, runtime, limits);
}
