import { expect, test } from 'vitest';
import { finishedRun } from '../../test/support/harness.ts';
import { program, write } from '../../test/support/script.ts';
import { agree, whyInconclusive } from './verification.ts';

const claimed = (await finishedRun(program([write({ test_a: 'pass one' })]))).journal.state.check!;
const failed = { ...claimed, tests: [{ ...claimed.tests[0], outcome: 'failed' as const }] };

test.each([
  [{ aborted: 'Timed out after 60 s while running test_a::one' }, /^Time ran out.*60 s.*Raise the check time limit/],
  [{ aborted: 'Ran out of memory' }, /^The checks broke off \(Ran out of memory\)/],
  [{ lacksPackages: true as const }, /packages could not be fetched/],
  [{ isPartial: true as const }, /Only some of its checks/],
])('a check that this machine cut short does not refute the sender: %o', (cause, words) => {
  expect(whyInconclusive({ ...failed, ...cause }, claimed)).toMatch(words);
});

test('a whole check refutes the sender, and one with the same outcomes confirms them', () => {
  expect([whyInconclusive(failed, claimed), agree(failed, claimed)]).toEqual([null, false]);
  const offline = { ...claimed, lacksPackages: true as const };
  expect([whyInconclusive(offline, claimed), agree(offline, claimed)]).toEqual([null, true]);
});
