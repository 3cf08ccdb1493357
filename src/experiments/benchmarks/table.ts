// A benchmark's results: a row for each run, and their means over the seeds.
import { groups, rollup, sum } from 'd3-array';
import type { Verdict } from '../../run/verdict.ts';
import { estimate, type Estimate } from '../../scoring/estimate.ts';
import { tally } from '../evaluation/judge.ts';
import { coveredShare } from '../evaluation/measures.ts';
import { HUMANEVAL, isProblem, type Cell } from './grid.ts';
import type { HiddenScore } from './hidden-score.ts';
import type { MethodName } from './methods.ts';
import type { Results } from '../outcomes.ts';
import { chosenSample, outcomeOf } from './outcomes.ts';
import { publishedFor, type Published } from './published.ts';

/** The first five are shares, from 0 to 100. Calls, tokens and cost leave out the judge. */
export const FIGURES = {
  hidden: 'Hidden tests %',
  hiddenUnexamined: 'Before the examiner %',
  features: 'Features %',
  passAt1: 'Pass@1',
  coverage: 'Coverage %',
  errors: 'Lint errors',
  lines: 'Lines',
  passed: 'Tests passed',
  failed: 'Tests failed',
  calls: 'Calls',
  inputTokens: 'Tokens in',
  cost: 'Cost ($)',
} as const;
export type Figure = keyof typeof FIGURES;

const OF_SPECS: Figure[] = [
  'features',
  'errors',
  'lines',
  'passed',
  'failed',
  'coverage',
  'calls',
  'inputTokens',
  'cost',
];
const OF_PROBLEMS: Figure[] = ['passAt1', 'calls', 'inputTokens', 'cost'];
const OF_HIDDEN_TESTS: Figure[] = ['hidden', 'hiddenUnexamined', ...OF_SPECS];

export const VERDICT_WORDS: Record<Verdict | 'stopped', string> = {
  green: 'green',
  caveats: 'with caveats',
  failing: 'failing',
  unchecked: 'unchecked',
  stopped: 'stopped',
};
export type Ending = keyof typeof VERDICT_WORDS;

/** What is unknown is null. */
export interface RunRow extends Record<Figure, number | null> {
  task: string;
  problem: string | null;
  method: MethodName;
  model: string;
  seed: number;
  samples: string[];
  /** The sample that stands for it, and the judge's job. */
  job: string | null;
  judging: string | null;
  grading: string | null;
  verdict: Ending | null;
  hiddenTests: HiddenScore | null;
  isBuilt: boolean;
  isFinished: boolean;
  notJudged: number | null;
  /** Why it stopped short, or why the held-out tests failed. */
  note: string | null;
}

export interface MeanRow {
  task: string;
  method: MethodName;
  model: string;
  runs: RunRow[];
  figures: Partial<Record<Figure, Estimate>>;
  published: Published | null;
  /** How many runs ended in each way. */
  verdicts: Partial<Record<Ending, number>>;
  /** The green runs whose hidden tests have run, and how many of those failed one. Null without hidden tests. */
  green: { runs: number; failingHidden: number } | null;
}

const percent = (share: number | null | undefined): number | null =>
  share === null || share === undefined ? null : 100 * share;

const passRate = (score: HiddenScore | null | undefined): number | null =>
  percent(score?.total ? score.passed / score.total : null);

/** The latest that gave a verdict. */
function judgingOnShow({ judging, earlierJudgings }: Cell, results: Results): string | null {
  const hasVerdict = (id: string | null): boolean =>
    outcomeOf('judging', results, id)?.requirements.some(({ verdict }) => verdict) ?? false;
  return [judging, ...earlierJudgings].find(hasVerdict) ?? judging;
}

export function runRowOf(cell: Cell, results: Results): RunRow {
  const { task, subject, method, model, seed, samples, grading } = cell;
  const judging = judgingOnShow(cell, results);
  const job = chosenSample(cell, results);
  const built = outcomeOf('sample', results, job);
  const judged = outcomeOf('judging', results, judging);
  const graded = outcomeOf('grading', results, grading);
  const counts = judged && tally(judged);
  const spent = samples.flatMap((id) => results.get(id)?.spent ?? []);
  const total = (key: 'calls' | 'input' | 'cost', unless?: 'unmeteredCalls' | 'unpricedCalls'): number | null =>
    !built || spent.some((each) => unless && each[unless] > 0) ? null : sum(spent, (each) => each[key]);
  const { errors = null, lines = null, passed = null, failed = null, coverage = null } = built?.measures ?? {};
  return {
    task,
    problem: isProblem(subject) ? subject.id : null,
    method,
    model: model.label,
    seed,
    samples,
    job,
    judging,
    isBuilt: built !== null,
    isFinished: built !== null && [grading, cell.judging].every((id) => id === null || results.has(id)),
    features: percent(counts?.share),
    notJudged: counts && counts.total - counts.judged,
    passAt1: built?.heldOut ? percent(Number(built.heldOut.whyFails === null)) : null,
    errors,
    lines,
    passed,
    failed,
    coverage: percent(coveredShare(coverage)),
    calls: total('calls'),
    inputTokens: total('input', 'unmeteredCalls'),
    cost: total('cost', 'unpricedCalls'),
    note: built?.heldOut?.whyFails ?? built?.whyEnded ?? null,
    grading,
    verdict: built?.verdict === undefined ? null : (built.verdict ?? 'stopped'),
    hiddenTests: graded?.final ?? null,
    hidden: passRate(graded?.final),
    hiddenUnexamined: passRate(graded?.unexamined),
  };
}

/** A finished run that lacks the figure is left out. One that is unfinished withholds the interval. */
function estimateOf(figure: Figure, runs: RunRow[]): Estimate {
  const comesLate = ['features', 'hidden', 'hiddenUnexamined'].includes(figure);
  const counted = runs.filter((run) => run[figure] !== null || !(comesLate ? run.isFinished : run.isBuilt));
  return estimate(
    counted.map((run) => ({
      task: '',
      implementer: '',
      replicate: String(run.seed),
      problem: run.problem ?? '',
      value: run[figure],
    })),
    false,
  );
}

export function meanRows(runs: readonly RunRow[]): MeanRow[] {
  return groups(runs, ({ task, method, model }) => JSON.stringify([task, model, method])).flatMap(([, own]) => {
    const [first] = own;
    if (!first) return [];
    const { task, method, model, grading } = first;
    const figures = Object.fromEntries(figuresOf(first).map((figure) => [figure, estimateOf(figure, own)]));
    const endings = own.flatMap(({ verdict }) => verdict ?? []);
    const verdicts = Object.fromEntries(
      rollup(
        endings,
        ({ length }) => length,
        (ending) => ending,
      ),
    );
    const scores = own.flatMap(({ verdict, hiddenTests }) => (verdict === 'green' && hiddenTests) || []);
    const failingHidden = scores.filter(({ passed, total }) => passed < total).length;
    const green = grading === null ? null : { runs: scores.length, failingHidden };
    return { task, method, model, runs: own, figures, published: publishedFor(task, method), verdicts, green };
  });
}

export function figuresOf({ task, grading }: RunRow): Figure[] {
  return task === HUMANEVAL ? OF_PROBLEMS : grading === null ? OF_SPECS : OF_HIDDEN_TESTS;
}

/** Such as “2 green, 1 with caveats”. */
export function describeVerdicts({ verdicts }: MeanRow): string {
  return Object.entries(VERDICT_WORDS)
    .flatMap(([ending, word]) => (ending in verdicts ? `${verdicts[ending as Ending] ?? 0} ${word}` : []))
    .join(', ');
}

const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export function formatFigure(value: number | null): string {
  if (value === null) return '–';
  return value >= 1000 ? Math.round(value).toLocaleString('en') : digits.format(value);
}

/** Half of the 95% interval, as the paper gives it. */
export function marginOf(found: Estimate | undefined): string | null {
  return found?.interval ? `± ${formatFigure((found.interval.high - found.interval.low) / 2)}` : null;
}
