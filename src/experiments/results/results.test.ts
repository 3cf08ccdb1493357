import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { EXPORTS } from './exports.ts';
import { readLdbResult } from './ldb-result.ts';
import { leaderboard, paretoFront } from './leaderboard.ts';

/** As the public benchmark writes one: nulls are left out, and a trial that must run again still carries a score. */
const PUBLIC = {
  schema_version: 1,
  id: 'any',
  meta: { type: 'experiment', repo_commit: 'abc' },
  implementors: { mini__small: { agent: 'mini', model: 'small' } },
  libraries: {
    't/a1': { type: 'authored', task: 't', attempt: 1, cost: 2, author: { agent: 'mini', model: 'large' } },
    't/a2': { type: 'authored', task: 't', attempt: 2, cost: 4, author: { agent: 'mini', model: 'large' } },
    't/no-library': { type: 'no-library', task: 't' },
  },
  trials: [
    { library: 't/a1', score: 0.5, cost: 0.1 },
    { library: 't/a2', score: 0.7, cost: 0.3 },
    { library: 't/no-library', score: 0.4 },
    { library: 't/no-library', score: 0, attempt: 2, outcome: 'rerun', problem: '=HYPERLINK("a",\n"b")' },
  ].map((trial) => ({
    name: 'n',
    task: 't',
    problem: 'p',
    implementor: 'mini__small',
    attempt: 1,
    outcome: 'finished',
    ...trial,
  })),
};

test('the public benchmark’s result file is ranked, and neither a missing trial nor an unknown cost is a zero', () => {
  const result = readLdbResult(PUBLIC);
  expect(leaderboard(result, result.trials, false)).toMatchObject([
    { name: 'Designed by large, mini', score: { mean: 0.6 }, designCost: 3, costPerProblem: 0.2, missing: 0 },
    { name: 'No library', score: { mean: 0.4, interval: null }, costPerProblem: null, missing: 1 },
  ]);
});

test('a solution that cannot be measured passes no test, and the CSV says what the screen says', () => {
  const measured = { library: 't/a1', score: 0.9, pass_rate: 1, simplicity: 1.4, capped_simplicity: 0.9 };
  const trials = [measured, { library: 't/a2', score: 0 }].map((trial) => ({ ...PUBLIC.trials[0], ...trial }));
  const result = readLdbResult({ ...PUBLIC, trials });
  expect(leaderboard(result, result.trials, false)).toMatchObject([
    { score: { mean: 0.45 }, passRate: 0.5, simplicity: 0.9 },
  ]);
  const options = { header: true, dynamicTyping: true, skipEmptyLines: true };
  expect(Papa.parse(EXPORTS['trials.csv'](result), options).data).toMatchObject([
    { attempt: 1, pass_rate: 1, simplicity: 0.9, capped_simplicity: 0.9, uncapped_simplicity: 1.4 },
    { attempt: 2, pass_rate: 0, simplicity: null },
  ]);
});

test('a trial of an unlisted library is refused', () => {
  expect(() => readLdbResult({ ...PUBLIC, libraries: {} })).toThrow('ldb-result.json, trials[0].library');
});

test('text stays text in a spreadsheet', () => {
  expect(EXPORTS['trials.csv'](readLdbResult(PUBLIC))).toContain(`,"'=HYPERLINK(""a"",\n""b"")",`);
});

test('the Pareto front leaves out what a cheaper or equal point beats', () => {
  const points = [
    [3, 50],
    [1, 40],
    [2, 40],
    [3, 45],
    [9, 60],
  ].map(([cost, score]) => ({ cost, score }));
  expect(paretoFront(points).map(({ cost, score }) => [cost, score])).toEqual([
    [1, 40],
    [3, 50],
    [9, 60],
  ]);
});
