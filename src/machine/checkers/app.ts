// The part of a check that uses the app: it replays the journeys, and opens the pages.
import { isBreaking, type AppProblem, type Visit } from '../../run/browsing.ts';
import type { CheckReport, TestResult } from '../../run/check.ts';
import { isJourney, lineOfStep, readJourney } from '../../run/journeys.ts';
import type { JobLimits, ProjectFiles, Runtime } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import type { Layout } from '../layout.ts';
import { hasPages } from '../pages.ts';
import { transcriptOf, whyFailed } from '../transcript.ts';

const MAX_JOURNEYS = 40;
const DETAIL_TOKENS = 900;
const NO_APP: Visit = { done: 0, failure: 'the project has no app', problems: [], page: null, events: [], servers: [] };

const folderOf = (path: string): string => path.slice(0, path.indexOf('/'));

export async function withJourneys(
  report: CheckReport,
  files: ProjectFiles,
  runtime: Runtime,
  limits: JobLimits,
): Promise<CheckReport> {
  const paths = [...files.keys()].filter(isJourney).sort();
  if (paths.length === 0 || !runtime.browse || report.aborted !== null) return report;
  const tests: TestResult[] = [];
  let { servers } = report;
  for (const path of paths) {
    const index = paths.filter((other) => other < path && folderOf(other) === folderOf(path)).length;
    const text = textOf(files.get(path) ?? '');
    const journey = index < MAX_JOURNEYS ? readJourney(text) : `A folder has at most ${MAX_JOURNEYS}.`;
    if (typeof journey === 'string') {
      tests.push({
        id: path,
        path,
        line: 1,
        outcome: 'failed',
        message: `This is no journey. ${journey}`.slice(0, 500),
      });
      continue;
    }
    const visit = (await runtime.browse(files, journey.steps, limits)) ?? NO_APP;
    const [id, message, broken] = [
      `${path}::${journey.name}`,
      whyFailed(visit, journey.steps),
      visit.problems.find(isBreaking),
    ];
    if (visit.servers.length > 0) ({ servers } = visit);
    if (message === null) tests.push({ id, path, line: 1, outcome: 'passed' });
    else
      tests.push({
        id,
        outcome: 'failed',
        message,
        path: broken?.path ?? path,
        line: broken?.line ?? lineOfStep(text, visit.done),
        detail: transcriptOf(visit, journey.steps, DETAIL_TOKENS),
        ...(broken?.isUnsupported && { isUnsupported: true }),
      });
  }
  return { ...report, tests: [...report.tests, ...tests], servers };
}

/** A message may hold an address or an id that differs in each run. */
const keyOf = ({ message }: AppProblem): string => message.replaceAll(/0x\w+|\d{4,}/g, '');

/** `original` is the project that was imported, whose own problems are marked as such. */
export async function withPages(
  report: CheckReport,
  { files, original, layout }: { files: ProjectFiles; original?: ProjectFiles; layout: Layout },
  runtime: Runtime,
  limits: JobLimits,
): Promise<CheckReport> {
  let { servers } = report;
  const problemsOf = async (project: ProjectFiles): Promise<AppProblem[] | undefined> => {
    const visit = hasPages(project, layout) ? await runtime.browse?.(project, 'links', limits) : null;
    if (project === files && visit?.servers.length) ({ servers } = visit);
    // A journey has seen the pages that no home page leads to.
    const harmless = ['console', 'request', ...([...project.keys()].some(isJourney) ? ['home'] : [])];
    return visit?.problems.filter(({ kind }) => !harmless.includes(kind));
  };
  const problems = await problemsOf(files);
  if (!problems) return report;
  const before = new Set((original && problems.length > 0 ? await problemsOf(original) : [])?.map(keyOf));
  return {
    ...report,
    ...(servers && { servers }),
    app: problems.map((each) => (before.has(keyOf(each)) ? { ...each, isPreexisting: true } : each)),
  };
}
