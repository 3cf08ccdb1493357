import { expect, test } from 'vitest';
import { MODEL } from '../../../test/support/harness.ts';
import type { JobResult } from '../job.ts';
import { BENCHMARK_EXPORTS, describeMeans } from './exports.ts';
import { cellsOf } from './grid.ts';
import { newBenchmark, type BenchmarkPlan } from './plan.ts';
import { meanRows, runRowOf } from './table.ts';

const AGENT = { label: '=m', choice: MODEL };
const PLAN: BenchmarkPlan = {
  tasks: [{ name: 'url-shortener', spec: '- a', domain: 'python' }],
  problems: [],
  methods: ['l2mac'],
  models: [AGENT],
  seeds: 3,
  judge: AGENT,
};
const SAMPLE = { kind: 'sample', files: [], whyEnded: null, measures: null, heldOut: null };

/** For each seed, its verdicts: y, n, or ? for not judged. */
function rowsFor(...seeds: (string | undefined)[]) {
  const cells = cellsOf(PLAN);
  const results = new Map<string, JobResult>();
  for (const [index, { samples, judging }] of cells.entries()) {
    results.set(samples[0], { outcome: SAMPLE } as JobResult);
    const requirements = seeds[index]?.split('').map((mark) => ({
      text: 'a',
      verdict: mark === '?' ? null : { implemented: mark === 'y', reason: '', evidence: [] },
    }));
    if (requirements) results.set(judging!, { outcome: { kind: 'judging', judge: 'm', requirements } } as JobResult);
  }
  return cells.map((cell) => runRowOf(cell, results));
}

test('a mean has Student’s interval, and stands beside the paper’s', () => {
  // 50, 75 and 100 have a standard deviation of 25, and t for two degrees of freedom is 4.3027.
  expect(describeMeans(rowsFor('yn', 'yyyn', 'y?'))[0]).toContain('75 ± 62.1 (the paper: 91.6 ± 8.22)');
});

test('a run that was not judged is left out, and is never a 0', () => {
  expect(meanRows(rowsFor('y', '??', 'yn'))[0].figures.features?.mean).toBe(75);
  expect(describeMeans(rowsFor('?', '?', '?'))[0]).toContain('not judged');
  const { means, runs } = JSON.parse(BENCHMARK_EXPORTS['benchmark.json'](rowsFor('?', '?', '?')));
  expect([means[0].modelJudgedFeatures.mean, runs[0].modelJudgedFeatures, runs[0].notJudged]).toEqual([null, null, 1]);
});

test('an unfinished row has no interval', () => {
  expect(meanRows(rowsFor('y', 'n'))[0].figures.features).toMatchObject({ mean: 50, interval: null });
});

test('a label stays text in a spreadsheet', () => {
  expect(BENCHMARK_EXPORTS['runs.csv'](rowsFor('y'))).toContain("'=m");
});

test('more seeds, methods or a judge leave the jobs that were done as they are', () => {
  const larger = cellsOf({ ...PLAN, seeds: 5, methods: ['codet', 'l2mac'] }).flatMap(({ samples }) => samples);
  expect(new Set(larger).size).toBe(20);
  expect(larger).toEqual(expect.arrayContaining(cellsOf({ ...PLAN, judge: null }).flatMap(({ samples }) => samples)));
});

test.each([
  [{ tasks: [] }, 'at least one task'],
  [{ seeds: 1.5 }, 'whole number'],
  [{ methods: ['codet', 'codet'] }, 'codet is listed twice'],
])('a plan that cannot run is refused (%#)', (change, cause) => {
  const limits = { maxCost: 1, maxCalls: 1, concurrency: 1 };
  expect(() => newBenchmark({ ...PLAN, ...change } as BenchmarkPlan, limits)).toThrow(cause);
});
