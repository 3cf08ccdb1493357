import { expect, test } from 'vitest';
import { withLint, type LintMessage } from './lint-limit.ts';

const message = (more: Partial<LintMessage> = {}): LintMessage => ({
  path: 'a.py',
  line: 1,
  column: 1,
  endLine: null,
  endColumn: null,
  code: 'no-member',
  message: 'It is missing',
  ...more,
});
const join = (messages: LintMessage[], file: unknown) =>
  withLint({ tests: [], aborted: null, reached: { 'a.py': file } }, messages, 'pylint');

test('no number of notes hides an error, and every message is counted', () => {
  const { lint, lintNotes, lintSetAside } = join([...Array(3000).fill(message({ isDoubtful: true })), message()], null);
  expect([lint, lintNotes?.length, lintSetAside]).toEqual([[message()], 200, 3000]);
});

test('a record that makes no sense disproves nothing', () => {
  const claimed = [message({ claim: [1, 1, 0, 5] })];
  expect(join(claimed, { ran: [[1, 1, 0, 5]], raised: [], mocked: [] }).lint).toEqual([]);
  for (const file of [undefined, 'all', { ran: [[1, 1, 0, 5]] }]) expect(join(claimed, file).lint).toEqual([message()]);
});
