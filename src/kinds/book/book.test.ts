import { expect, test } from 'vitest';
import { bookModel, WRONG } from '../../../test/support/book.ts';
import { inOrder, write } from '../../../test/support/script.ts';
import { readBook } from './book.ts';
import { bookAsMarkdown } from './manuscript.ts';
import { countWords } from './words.ts';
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

const exported = (files: Record<string, string>) => bookAsMarkdown(readBook(new Map(Object.entries(files))));
const paragraphsOf = (markdown: string) => markdown.trim().split(/\n{2,}/);

test('single tildes are exported so that no reader strikes them out, except where they are code', () => {
  const kept = '~~gone~~ `~/a` https://example.com/~me \\~\n\n```\ncd ~\n```\n\n~~~\n~\n~~~\n\n    ls ~\n';
  expect(exported({ 'chapters/1.md': `20~25 minutes, then 5~10. ${kept}` })).toBe(
    `20\\~25 minutes, then 5\\~10. ${kept}`,
  );
});

test('each footnote stays with its own mark, though every file numbers them from 1', () => {
  const markdown = exported({
    'chapters/1-a.md': '# A\n\nOne[^1] and `[^1]`.\n[^1]: First\nnote.\n\n    More.[^x]\n[^x]: Inner.',
    'chapters/1-b.md': 'Two[^1].\n\n[^1]: Second.',
    'chapters/2.md': '# B\n\nFar[^far], none[^1].\n\n[^idle]: Uncited.',
    'notes.md': '# Notes\n\n[^far]: Elsewhere.',
  });
  expect(paragraphsOf(markdown)).toEqual([
    '# A',
    'One[^note-1-1] and `[^1]`.',
    'Two[^note-1-2].',
    '[^note-1-1]: First\n    note.',
    '    More.[^note-1-3]',
    '[^note-1-2]: Second.',
    '[^note-1-3]: Inner.',
    '# B',
    'Far[^note-2-1], none[^1].',
    '\\[idle] Uncited.',
    '[^note-2-1]: Elsewhere.',
  ]);
});

test('words are counted in a language that has no spaces', () => {
  expect(countWords('# One\n\nIt’s *two* words.[^note-1-1]')).toBe(4);
  expect(countWords('ねこがすきです。わたしはまいにちパンをたべます。')).toBeGreaterThan(6);
});
