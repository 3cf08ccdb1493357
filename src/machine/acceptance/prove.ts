// The seen-to-fail rule: a passing test proves a requirement only if it notices when the code is wrong.
import pLimit from 'p-limit';
import { isAcceptance } from '../../run/acceptance/files.ts';
import type { Proof } from '../../run/acceptance/shapes.ts';
import { standingsOf, type Standing } from '../../run/acceptance/standing.ts';
import { fileOf, testsWith, type TestResult } from '../../run/check.ts';
import { readProject, type FileTree } from '../../run/contents.ts';
import { isJourney } from '../../run/journeys.ts';
import { SAMPLE_SECONDS } from '../../run/mutants.ts';
import type { RunState } from '../../run/state.ts';
import { withJourneys } from '../checkers/app.ts';
import { narrowedTests } from '../checkers/imported.ts';
import { CodeReader } from '../code-reader.ts';
import type { CodeEnvironment } from '../environment.ts';
import { idsByTest } from '../gates/tests/declared.ts';
import { whyHollow } from '../gates/tests/hollow.ts';
import type { Layout } from '../layout.ts';
import { Planter } from '../mutation/planter.ts';
import { trySample } from '../mutation/sample.ts';
import { NotSurveyed, type Candidate } from '../mutation/survey.ts';

/** For each requirement. A journey takes seconds. */
const MAX_TRIES = { tests: 20, journeys: 8 };
const MAX_PLACES = 8;
const ASSERTION =
  /^(assert|Assertion|Failed: DID NOT RAISE|TestingLibraryElementError|(Error: )?expect|Missing expected|Unable to find)/i;

type Seen = Proof['seen'][number];

/** Even a test that asserts nothing fails when the code under it throws. */
async function withoutHollow(standings: Standing[], files: FileTree, code: CodeReader): Promise<Standing[]> {
  const [all, hollow] = [standings.flatMap(({ tests }) => tests), new Set<string>()];
  for (const path of new Set(all.map(fileOf))) {
    const ids = all.filter((id) => fileOf(id) === path);
    for (const [test, own] of idsByTest((await code.tests(files, path)) ?? [], ids))
      if (whyHollow(test) !== null) for (const id of own) hollow.add(id);
  }
  return standings.map((each) => ({ ...each, tests: each.tests.filter((id) => !hollow.has(id)) }));
}

/** For each requirement, the mutants that its tests reach. Those that the fewest other requirements reach come first. */
function candidatesOf(standings: readonly Standing[], all: readonly Candidate[]): Candidate[][] {
  const owners = new Map(
    [...new Set(all.map(({ tests }) => tests))].map((tests) => {
      const ids = new Set(tests);
      return [tests, new Set(standings.filter((each) => each.tests.some((id) => ids.has(id))))];
    }),
  );
  const ranked = all
    .map((candidate) => ({ candidate, own: owners.get(candidate.tests) ?? new Set() }))
    .sort(
      ({ candidate: a, own: ofA }, { candidate: b, own: ofB }) =>
        Number(a.isShared) - Number(b.isShared) ||
        ofA.size - ofB.size ||
        Number(b.isChanged) - Number(a.isChanged) ||
        (a.lot < b.lot ? -1 : 1),
    );
  return standings.map((each) => ranked.flatMap(({ candidate, own }) => (own.has(each) ? candidate : [])));
}

/** The most particular ones may all be beside the point, so every third try is from further down. */
function triesAmong(candidates: readonly Candidate[], most: number): Candidate[] {
  const [near, far] = [candidates.slice(0, most), candidates.slice(most).sort((a, b) => (a.lot < b.lot ? -1 : 1))];
  return near.flatMap((each, index) => [each, ...(index % 2 === 1 ? far.splice(0, 1) : [])]).slice(0, most);
}

async function seeItFail(
  { tests }: Standing,
  candidates: Candidate[],
  planter: Planter,
  signal: AbortSignal,
): Promise<Seen[]> {
  for (const kind of ['tests', 'journeys'] as const) {
    const own = tests.filter((id) => isJourney(fileOf(id)) === (kind === 'journeys'));
    const lists = [...new Set(candidates.map((each) => each.tests))];
    const reaches = new Set(lists.filter((list) => list.some((id) => own.includes(id))));
    const reached = candidates.filter((each) => reaches.has(each.tests));
    for (const { mutant, tests: reaching } of triesAmong(reached, MAX_TRIES[kind])) {
      const ids = reaching.filter((id) => own.includes(id)).slice(0, kind === 'journeys' ? 1 : Infinity);
      const effect = await planter.plant(mutant, ids, false, signal);
      const noticed = effect === 'void' ? [] : effect.filter(({ id, isNoticed }) => isNoticed && own.includes(id));
      if (noticed.length > 0) return noticed.map(({ id }) => ({ test: id, mutant }));
    }
  }
  return [];
}

async function placesOf(
  candidates: Candidate[],
  files: FileTree,
  code: CodeReader,
): Promise<Proof['reach'][0]['places']> {
  const places = new Map<string, Proof['reach'][0]['places'][0]>();
  for (const { mutant } of candidates.filter(({ isShared }) => !isShared)) {
    const { definitions = [] } = (await code.outline(files, mutant.path)) ?? {};
    const around = definitions.findLast(({ line, endLine }) => line <= mutant.line && mutant.line <= endLine);
    const name = around ? [around.owner ?? [], around.name].flat().join('.') : '';
    const key = `${mutant.path} ${name}`;
    if (!places.has(key)) places.set(key, { path: mutant.path, line: around?.line ?? mutant.line, name });
    if (places.size === MAX_PLACES) break;
  }
  return [...places.values()];
}

/**
 * A file that does not load there says nothing of its tests. Any test of new code fails there, if only on a missing
 * name, so one that is `tried` against that code's mutants has to fail on an assertion.
 */
async function failingOn(
  earlier: FileTree,
  ids: string[],
  tried: ReadonlySet<string>,
  state: RunState,
  environment: CodeEnvironment,
): Promise<Seen[]> {
  const { runtime, read, signal } = environment;
  const paths = [...new Set(ids.map(fileOf))];
  const own = [...state.files].filter(
    ([path]) => isAcceptance(state, path) && (!isJourney(path) || paths.includes(path)),
  );
  const project = [...earlier].filter(([path]) => !isAcceptance(state, path) && !isJourney(path));
  const [files, limits] = [
    await readProject(new Map([...project, ...own]), read),
    { seconds: state.settings.checkSeconds, signal },
  ];
  const tested = await runtime.check(files, limits, { lint: [], tests: paths.filter((path) => !isJourney(path)) });
  const report = await withJourneys(tested, files, runtime, limits);
  const failed = testsWith(report, 'failed').filter(
    ({ id, message, isUnsupported }) => ids.includes(id) && !isUnsupported && message !== report.aborted,
  );
  const isNoticed = ({ id, message = '' }: TestResult): boolean =>
    !tried.has(id) || isJourney(fileOf(id)) || ASSERTION.test(message);
  return failed.filter(isNoticed).map(({ id }) => ({ test: id, mutant: null }));
}

/** For a run whose files have been checked. It calls no model. */
export async function prove(state: RunState, layout: Layout, environment: CodeEnvironment): Promise<Proof> {
  const { runtime, syntax, read, signal } = environment;
  const { files: tree, origin, filesAtRequest, settings } = state;
  const code = new CodeReader(syntax, read, layout);
  const passing = standingsOf(state).filter(({ tests, broken }) => tests.length > 0 && broken.length === 0);
  const standings = await withoutHollow(passing, tree, code);
  const earlier = [filesAtRequest, origin?.files].filter((each) => each !== null && each !== undefined);
  const narrowed = origin?.baseline?.narrowed;
  const subject = {
    files: await readProject(tree, read),
    before: earlier[0] && (await readProject(earlier[0], read)),
    paths: narrowed ? narrowedTests(state, origin, narrowed, layout) : null,
    limits: { seconds: settings.checkSeconds, signal },
    layout,
    runtime,
    syntax,
  };
  const without = (obstacle: string): Proof => ({ seen: [], reach: [], mutation: null, obstacle });
  const tried = new Set<string>();
  const planted = await Planter.use(subject, async (planter): Promise<Proof> => {
    const candidates = candidatesOf(standings, planter.survey.candidates);
    for (const [at, { tests }] of standings.entries())
      if (candidates[at]?.some(({ isChanged, isShared }) => isChanged && !isShared))
        for (const id of tests) tried.add(id);
    const seen = await pLimit(planter.trials.lanes).map(standings, (each, at) =>
      seeItFail(each, candidates[at] ?? [], planter, signal),
    );
    const reach = standings.map(async ({ id }, at) => ({
      requirement: id,
      places: await placesOf(candidates[at] ?? [], tree, code),
    }));
    const mutation = await trySample(planter, { seconds: SAMPLE_SECONDS, signal });
    return { seen: seen.flat(), reach: await Promise.all(reach), mutation };
  }).catch((error: unknown) =>
    error instanceof NotSurveyed ? without(error.message) : Promise.reject(error as Error),
  );
  const proof = planted ?? without('This runtime cannot do that.');
  for (const files of earlier) {
    const open = standings.filter(({ tests }) => !proof.seen.some(({ test }) => tests.includes(test)));
    const ids = open.flatMap(({ tests }) => tests);
    if (ids.length > 0) proof.seen.push(...(await failingOn(files, ids, tried, state, environment)));
  }
  return proof;
}
