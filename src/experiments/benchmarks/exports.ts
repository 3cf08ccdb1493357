import { sum } from 'd3-array';
import type { Estimate } from '../../scoring/estimate.ts';
import { toCsv } from '../csv.ts';
import { HUMANEVAL } from './grid.ts';
import { METHODS } from './methods.ts';
import { describePublished } from './published.ts';
import { describeVerdicts, FIGURES, formatFigure, marginOf, meanRows, type Figure, type RunRow } from './table.ts';

export const JSON_FILE = 'benchmark.json';
export const CSV_FILE = 'runs.csv';

/** Other tools may read the CSV file's columns by their place, so new ones go last. */
function plainRun(run: RunRow): object {
  const { isBuilt: _isBuilt, samples: _samples, grading: _grading, features, ...all } = run;
  const { verdict, hidden, hiddenUnexamined, hiddenTests, ...rest } = all;
  const { passed: hiddenPassed = null, total: hiddenTotal = null } = hiddenTests ?? {};
  return { ...rest, modelJudgedFeatures: features, verdict, hidden, hiddenUnexamined, hiddenPassed, hiddenTotal };
}

function plainEstimate({ mean, interval }: Estimate): object {
  return { mean, low: interval?.low ?? null, high: interval?.high ?? null };
}

function toJson(runs: readonly RunRow[]): string {
  const means = meanRows(runs).map(({ runs: own, figures, ...rest }) => ({
    ...rest,
    runs: own.length,
    finished: own.filter(({ isFinished }) => isFinished).length,
    notJudged: sum(own, ({ notJudged }) => notJudged),
    ...Object.fromEntries(
      Object.entries(figures).map(([name, found]) => [
        name === 'features' ? 'modelJudgedFeatures' : name,
        plainEstimate(found),
      ]),
    ),
  }));
  const plain = runs.map((run) => ({ ...plainRun(run), hiddenFailures: run.hiddenTests?.failures ?? null }));
  return `${JSON.stringify({ format: 1, means, runs: plain }, null, 1)}\n`;
}

/** The files for other tools, by name. */
export const BENCHMARK_EXPORTS: Record<typeof JSON_FILE | typeof CSV_FILE, (runs: readonly RunRow[]) => string> = {
  [JSON_FILE]: toJson,
  [CSV_FILE]: (runs) => toCsv(runs.map(plainRun)),
};

/** The table as lines for a terminal. */
export function describeMeans(runs: readonly RunRow[]): string[] {
  const means = meanRows(runs).map((row) => {
    const { task, method, model, figures, published, green } = row;
    const known = Object.entries(figures).flatMap(([name, found]) => {
      if (found.mean === null && (name !== 'features' || row.runs.every(({ judging }) => !judging))) return [];
      const value = found.mean === null ? 'not judged' : formatFigure(found.mean);
      const paper =
        published && ['features', 'passAt1'].includes(name) && `(the paper: ${describePublished(published)})`;
      const label = name === 'features' ? `${FIGURES.features}, model-judged,` : FIGURES[name as Figure];
      return [label, value, marginOf(found), paper].filter(Boolean).join(' ');
    });
    const verdicts = task === HUMANEVAL ? '' : describeVerdicts(row);
    if (verdicts) known.push(`Verdicts ${verdicts}`);
    if (green?.runs) known.push(`Green, yet failed a hidden test: ${green.failingHidden} of ${green.runs}`);
    return `${task}, ${METHODS[method].title}, ${model}: ${known.join('; ') || 'no result'}`;
  });
  const hasFailures = runs.some(({ hiddenTests }) => hiddenTests?.failures.length);
  return hasFailures ? [...means, `${JSON_FILE} names the hidden tests that failed, under hiddenFailures.`] : means;
}
