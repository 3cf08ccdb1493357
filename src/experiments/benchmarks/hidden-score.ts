// Runs a task's hidden tests on a built project.
import { z } from 'zod';
import { withJourneys } from '../../machine/checkers/app.ts';
import { CodeReader } from '../../machine/code-reader.ts';
import type { CodeEnvironment } from '../../machine/environment.ts';
import { idsByTest, Results, titleOf } from '../../machine/gates/tests/declared.ts';
import type { Layout } from '../../machine/layout.ts';
import { ACCEPTANCE, ACCEPTANCE_README, MODEL_WRITTEN } from '../../run/acceptance/files.ts';
import type { CheckReport } from '../../run/check.ts';
import { readProject, type ReadContent } from '../../run/contents.ts';
import { isJourney } from '../../run/journeys.ts';
import { count } from '../../run/messages.ts';
import { isWithin, movedInto } from '../../run/paths.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import type { DeclaredTest } from '../../run/syntax.ts';
import { StagedContents, type Tree } from '../tree.ts';
import { holdsTests, isJourneyFile, type HiddenTests } from './hidden-folder.ts';

/** For each file, so that a test that hangs costs no other file its tests. */
const SECONDS = 180;
const MAX_FAILURES = 200;
const MAX_MESSAGE = 300;

const failure = z.object({ id: z.string(), message: z.string() });
export const hiddenScore = z.object({ passed: count, total: count, failures: z.array(failure).max(MAX_FAILURES) });
export type HiddenScore = z.infer<typeof hiddenScore>;

/** Why it did not pass, or null. */
type Graded = { id: string; why: string | null };

/** A test counts once as it is written, so a project that does not even load is held to the same total. */
function gradeFile(path: string, declared: readonly DeclaredTest[], report: CheckReport): Graded[] {
  const results = new Results(report);
  const reported = results.in(path).map(({ id }) => id);
  const written = idsByTest(declared, reported);
  const whyNot = (id: string): string | null => {
    const { outcome = 'failed', message } = results.of(id) ?? results.above(id) ?? {};
    if (outcome === 'passed' && results.of(id)) return null;
    return outcome === 'skipped' ? 'It was skipped.' : (message ?? report.aborted ?? 'It did not run.');
  };
  const own = [...written].flatMap(([test, ids]): Graded[] => {
    const id = titleOf(path, test);
    const isAbsent = ids.length === 0 && !test.isCertain && !results.above(id) && report.aborted === null;
    if (isAbsent) return [];
    return [{ id, why: (ids.length > 0 ? ids : [id]).map(whyNot).find((why) => why !== null) ?? null }];
  });
  const owned = new Set([...written.values()].flat());
  const isAboveAFailure = (id: string): boolean => own.some((test) => test.why && test.id.startsWith(`${id}::`));
  // Node reports a helper that it has loaded as a test that passes.
  const isHelper = (id: string): boolean => id === path && whyNot(id) === null;
  const others = reported.filter((id) => !owned.has(id) && !isAboveAFailure(id) && !isHelper(id));
  return [...own, ...others.map((id) => ({ id, why: whyNot(id) }))];
}

async function runFile(path: string, files: ProjectFiles, { runtime, signal }: CodeEnvironment): Promise<CheckReport> {
  const limits = { seconds: SECONDS, signal };
  if (isJourney(path)) {
    const alone = new Map([...files].filter(([other]) => other === path || !isJourney(other)));
    return withJourneys({ tests: [], lint: [], aborted: null, notes: [] }, alone, runtime, limits);
  }
  const run = (): Promise<CheckReport> => runtime.check(files, limits, { lint: [], tests: [path] });
  const first = await run();
  // Sandboxes share a process, and laptops sleep, so one abort is not held against a project.
  const report = first.aborted === null ? first : await run();
  if (report.lacksPackages) throw new Error('The hidden tests could not run, since a package could not be fetched.');
  return report;
}

/** Node and Vitest agree on no name for a test file but this one, and journeys are not looked for in subfolders. */
function collectedName(path: string): string {
  return isJourneyFile(path)
    ? `${ACCEPTANCE}/hidden.journey.json`
    : path.replace(/(\.test)?(\.[cm]?[jt]sx?)$/, '.test$2');
}

export async function scoreHidden(
  built: Tree,
  { folder, files: given }: HiddenTests,
  layout: Layout,
  environment: CodeEnvironment,
): Promise<HiddenScore> {
  // The hooks of the project's own tests could bend the result.
  const isKept = (path: string): boolean =>
    !isWithin(path, folder) && !isWithin(path, ACCEPTANCE) && !layout.testSetup?.test(path);
  // They run in the examiner's place, where no setting of the project's test runner can leave them out.
  const staged = new StagedContents();
  const tree = new Map([
    ...built.filter(([path]) => isKept(path)),
    ...staged.put([...movedInto(given, folder), ...movedInto(given, ACCEPTANCE)]),
    ...staged.put([[ACCEPTANCE_README, MODEL_WRITTEN]]),
  ]);
  const read: ReadContent = (hash) => (staged.contents.has(hash) ? staged : environment).read(hash);
  const [project, code] = [await readProject(tree, read), new CodeReader(environment.syntax, read, layout)];

  const graded: Graded[] = [];
  for (const [name] of given.filter(([path]) => holdsTests(path, layout))) {
    const written = `${ACCEPTANCE}/${name}`;
    const declared = (await code.tests(tree, written)) ?? [];
    const path = declared.length > 0 || isJourneyFile(name) ? collectedName(written) : written;
    const report = await runFile(path, new Map(project).set(path, project.get(written) ?? ''), environment);
    for (const { id, why } of gradeFile(path, declared, report))
      graded.push({ id: `${folder}/${name}${id.slice(path.length)}`, why });
  }
  const failures = graded.flatMap(({ id, why }) =>
    why === null ? [] : { id, message: why.slice(0, MAX_MESSAGE).toWellFormed() },
  );
  return { passed: graded.length - failures.length, total: graded.length, failures: failures.slice(0, MAX_FAILURES) };
}
