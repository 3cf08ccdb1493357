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

/** As we write one. */
const OURS = {
  ...PUBLIC,
  meta: { type: 'experiment', started_at: '2026-01-02T03:04:05.000Z', finished_at: null },
  libraries: { ...PUBLIC.libraries, 't/a1': { ...PUBLIC.libraries['t/a1'], quick_start: 'Go.' } },
  trials: PUBLIC.trials.map((trial, index) => ({
    ...trial,
    name: `trial-${index}`,
    ...(trial.outcome === 'rerun' ? { score: null, incomplete_reason: 'No result.' } : { capped_simplicity: 0.5 }),
  })),
};

const noLibraryIn = (file: unknown) => {
  const result = readLdbResult(file);
  return leaderboard(result, result.trials, false).find(({ condition }) => condition === 'no-library');
};

test('an incomplete trial scores 0 in the public benchmark’s file, and is no part of the pass rate', () => {
  const trials = [
    { score: 0.8, pass_rate: 1 },
    { score: 0.6, pass_rate: 0.9, incomplete_reason: 'AgentTimeoutError' },
    { outcome: 'rerun', score: undefined, incomplete_reason: 'It never ran.' },
    { outcome: 'reanalyze', score: 0.4, pass_rate: 0.8 },
  ].map((trial, index) => ({ ...PUBLIC.trials[2], attempt: index + 1, ...trial }));
  expect(noLibraryIn({ ...PUBLIC, trials })).toMatchObject({
    score: { mean: expect.closeTo(0.3), interval: { degreesOfFreedom: expect.closeTo(3) } },
    passRate: expect.closeTo(0.9),
    missing: 0,
    incomplete: 2,
  });
});

test('the public benchmark’s simplicity is the capped one that its score implies', () => {
  const trials = [
    { score: 0.2, pass_rate: 0.5, simplicity: 1.3 },
    { score: 1, pass_rate: 1, simplicity: 1.4 },
    { score: 0, pass_rate: 0, simplicity: 3 },
    { score: 0.1, pass_rate: 1, simplicity: 0.1, incomplete_reason: 'AgentTimeoutError' },
  ].map((trial, index) => ({ ...PUBLIC.trials[2], attempt: index + 1, ...trial }));
  expect(noLibraryIn({ ...PUBLIC, trials })?.simplicity).toBeCloseTo(0.9);
});

test('a trial without a result is missing in our own file, and scores 0 in the strict one', () => {
  expect(noLibraryIn(OURS)).toMatchObject({ score: { mean: 0.4, interval: null }, missing: 1, incomplete: 0 });
  const strict = JSON.parse(EXPORTS['strict-ldb-result.json'](readLdbResult(OURS)));
  expect(noLibraryIn(strict)).toMatchObject({ score: { mean: 0.2 }, missing: 0, incomplete: 1 });
});

test('the strict file has the keys that the public benchmark requires, and none of ours', () => {
  const implementors = { mini__small: { agent: null, model: 'small' } };
  expect(JSON.parse(EXPORTS['strict-ldb-result.json'](readLdbResult({ ...OURS, implementors })))).toEqual({
    schema_version: 1,
    id: 'any',
    meta: {
      type: 'experiment',
      started_at: OURS.meta.started_at,
      repo_commit: 'unknown',
      tasks_hash: 'unknown',
      complete: false,
      outcome_counts: { finished: 3, rerun: 1 },
    },
    implementors: { mini__small: { agent: 'unknown', model: 'small' } },
    libraries: PUBLIC.libraries,
    trials: PUBLIC.trials.map((trial, index) => ({
      ...trial,
      name: `trial-${index}`,
      ...(trial.outcome === 'rerun' && { incomplete_reason: 'No result.' }),
    })),
  });
});

test('the public benchmark’s result file is ranked, and an unknown cost is not a zero', () => {
  const result = readLdbResult(PUBLIC);
  expect(leaderboard(result, result.trials, false)).toMatchObject([
    { name: 'Designed by large, mini', score: { mean: 0.6 }, designCost: 3, costPerProblem: 0.2, missing: 0 },
    { name: 'No library', score: { mean: 0.2 }, costPerProblem: null, missing: 0 },
  ]);
});

test('a solution that cannot be measured passes no test, and the CSV says what the screen says', () => {
  const measured = { library: 't/a1', score: 0.9, pass_rate: 1, simplicity: 1.4, capped_simplicity: 0.9 };
  const trials = [measured, { library: 't/a2', score: 0, incomplete_reason: 'No file.' }].map((trial) => ({
    ...PUBLIC.trials[0],
    ...trial,
  }));
  const result = readLdbResult({ ...OURS, trials });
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
