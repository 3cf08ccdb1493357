import { expect, test } from 'vitest';
import { bookModel, WRONG } from '../../../test/support/book.ts';
import { inOrder, write } from '../../../test/support/script.ts';
import { bookAsMarkdown, readBook } from './book.ts';
import { finishedRun } from '../../../test/support/harness.ts';
import { briefTokens, countTokens, messageTokens } from '../../machine/tokens.ts';

const BOOK = { kind: 'book', maxInstructions: null } as const;

test('a contradiction is caught 40 chapters on, when the facts no longer fit the window', async () => {
  const run = await finishedRun(bookModel(40), BOOK);
  const text = Object.values(await run.files()).join();
  expect(countTokens(text)).toBeGreaterThan(4 * 8192);
  expect(run.heard().join()).toContain(`"${WRONG}"\nWhy that cannot stand: Chapter 1 says`);
  expect(text).not.toContain(WRONG);
  expect(run.summary()).toMatchObject({ verdict: 'green', tests: { passed: 41, failed: 0 } });

  const reviews = run.requests.filter(({ tools }) => tools[0].name === 'submit_review');
  expect(reviews).toHaveLength(41);
  expect(reviews.at(-1)!.messages[0].text.match(/^- ch\./gm)!.length).toBeLessThan((39 * 18) / 2);
  for (const request of reviews) expect(briefTokens(request) + messageTokens(request.messages[0])).toBeLessThan(7000);
}, 60_000);

test('a review that cannot be read is no pass', async () => {
  const writer = bookModel(2);
  const run = await finishedRun(
    (asked) => (asked.tools.includes('submit_review') ? { text: 'Fine!' } : writer(asked)),
    BOOK,
  );
  expect(run.summary().status).toBe('stuck');
  expect(run.journal.state.halt?.message).toMatch(/review of chapters\/01-day.md could not be read/);
});

test.each([
  [{ 'chapters/01-a.md': '# A\n\nText.' }, 'The outline is missing'],
  [{ 'outline.md': '# T\n## 1. A\n## 2. B', 'chapters/02-b.md': '# B\n\nText.' }, 'Chapter 1 must be written before'],
  [{ 'outline.md': '# T\n## 1. A', 'chapters/01-a.md': '# A\n' }, 'It has no text'],
  [{ 'outline.md': '# T\n## 1. A', 'chapters/one.md': '# A\n\nText.' }, 'Name it like'],
  [{ 'outline.md': '# T\n## 1. A' }, 'not written yet: 1'],
])('a broken or unfinished book is refused, and no review is paid for (%#)', async (files, cause) => {
  const run = await finishedRun(inOrder(write(files)), BOOK);
  expect(run.heard().join()).toContain(cause);
  expect(run.summary().verdict).not.toBe('green');
  expect(run.count('reviewed')).toBe(0);
});

test('a book reads the same however its files were saved, with its parts in order', () => {
  const clean = {
    'chapters/10-z.md': '# Z\n',
    'chapters/2-b-2.md': 'More.\n',
    'chapters/2-b.md': '# B\n',
    'outline.md': '# T\nLanguage: fr\n## 2. B\n## Chapter 10: Z\n',
  };
  const book = readBook(new Map(Object.entries(clean)));
  expect(book).toMatchObject({ title: 'T', language: 'fr', planned: [2, 10] });
  expect(book.chapters.map(({ files }) => files.map(({ text }) => text).join(''))).toEqual(['# B\nMore.\n', '# Z\n']);
  const saved = Object.entries(clean).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`] as const);
  expect(readBook(new Map(saved))).toEqual(book);
});

test('a preface and a glossary are part of the book, in their places', () => {
  const files = {
    'README.md': '# About these files',
    'chapters/01-a.md': '# A\n\nText.',
    'glossary.md': 'Words.',
    'epilogue.md': '# After\n\nLater.',
    'outline.md': '# T\n## 1. A',
    'Preface.md': '# Before\n\nWhy.',
  };
  const headings = bookAsMarkdown(readBook(new Map(Object.entries(files)))).match(/^# .*/gm);
  expect(headings).toEqual(['# Before', '# A', '# After', '# Glossary']);
});
