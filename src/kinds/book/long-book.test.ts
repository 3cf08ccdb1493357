import { expect, test } from 'vitest';
import { bookModel } from '../../../test/support/book.ts';
import { finishedRun } from '../../../test/support/harness.ts';
import { exportAs } from '../../engine/exports.ts';

test('a book of several windows has its last chapter checked against its first', async () => {
  const run = await finishedRun(bookModel(36), {
    kind: 'book',
    spec: 'The Keeper\n\n1. Many days.',
    maxInstructions: 40,
  });
  expect(run.summary().verdict).toBe('green');
  const markdown = String(Buffer.from(await exportAs('md', run.journal, (await run.journal.secrets()).fromCopies)));
  expect(markdown.split(' ').length).toBeGreaterThan(3 * 8192);
  expect(markdown.match(/The cat is \w+/g)).toEqual(['The cat is black', 'The cat is black']);
});
