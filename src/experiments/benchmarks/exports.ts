import { sum } from 'd3-array';
import type { Estimate } from '../../scoring/estimate.ts';
import { toCsv } from '../csv.ts';
import { METHODS } from './methods.ts';
import { describePublished } from './published.ts';
import { FIGURES, formatFigure, marginOf, meanRows, type Figure, type RunRow } from './table.ts';

export const JSON_FILE = 'benchmark.json';
export const CSV_FILE = 'runs.csv';

const plainRun = ({ isBuilt: _isBuilt, samples: _samples, features, ...rest }: RunRow): object => ({
  ...rest,
  modelJudgedFeatures: features,
});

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
  return `${JSON.stringify({ format: 1, means, runs: runs.map(plainRun) }, null, 1)}\n`;
}

/** The files for other tools, by name. */
export const BENCHMARK_EXPORTS: Record<typeof JSON_FILE | typeof CSV_FILE, (runs: readonly RunRow[]) => string> = {
  [JSON_FILE]: toJson,
  [CSV_FILE]: (runs) => toCsv(runs.map(plainRun)),
};

/** The table as lines for a terminal. */
export function describeMeans(runs: readonly RunRow[]): string[] {
  return meanRows(runs).map(({ task, method, model, figures, published }) => {
    const known = Object.entries(figures).flatMap(([name, found]) => {
      if (found.mean === null && name !== 'features') return [];
      const value = found.mean === null ? 'not judged' : formatFigure(found.mean);
      const paper =
        published && ['features', 'passAt1'].includes(name) && `(the paper: ${describePublished(published)})`;
      const label = name === 'features' ? `${FIGURES.features}, model-judged,` : FIGURES[name as Figure];
      return [label, value, marginOf(found), paper].filter(Boolean).join(' ');
    });
    return `${task}, ${METHODS[method].title}, ${model}: ${known.join('; ') || 'no result'}`;
  });
}
