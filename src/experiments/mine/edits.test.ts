import { expect, test } from 'vitest';
import type { Metrics } from '../../scoring/metrics.ts';
import { withEdit } from './edits.ts';
import type { OwnLibrary, OwnProblem } from './own-library.ts';

const before: OwnProblem = {
  id: 'p',
  name: 'sum',
  instruction: '',
  reference: '',
  cases: [],
  admitted: null,
  draft: null,
};
const source: OwnLibrary = {
  format: 1,
  id: 'own',
  name: 'tiny',
  language: 'python',
  files: [['tiny.py', 'one']],
  requirements: [],
  problems: [before],
};
const [typed, theirs] = ['Mine.', 'Theirs.'].map((instruction) => ({ ...before, instruction }));
const admitted = { ...before, admitted: { sloc: 1 } as Metrics };

const problemsAfter = (after: OwnProblem, stored: Partial<OwnLibrary>) =>
  withEdit({ ...source, ...stored }, { source, before, after }).library.problems;

test('an edit leaves the problem that another tab added', () => {
  const added = { ...theirs, id: 'q' };
  expect(problemsAfter(typed, { problems: [before, added] })).toEqual([typed, added]);
});

test('what two tabs wrote in one problem is kept as two', () => {
  const [first, second] = problemsAfter(typed, { problems: [theirs] });
  expect([first, second]).toMatchObject([typed, { name: 'sum-other-tab', instruction: 'Theirs.' }]);
  expect(second.id).not.toBe(first.id);
});

test('typing brings back a problem that another tab deleted, and a check does not', () => {
  expect(problemsAfter(typed, { problems: [] })).toEqual([typed]);
  expect(problemsAfter(admitted, { problems: [] })).toEqual([]);
});

test('an admission holds only for the text and the library that were checked', () => {
  expect(problemsAfter(admitted, {})).toEqual([admitted]);
  expect(problemsAfter(admitted, { problems: [theirs] })).toEqual([theirs]);
  expect(problemsAfter(admitted, { files: [['tiny.py', 'two']] })).toEqual([before]);
});
