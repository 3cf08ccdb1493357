// A book's check: its layout, and then a model's review of each passage that has none yet.
import { CHAPTER_FILE, loadBook, OUTLINE, type Book, type Chapter } from './book.ts';
import type { CheckReport, LintError, TestResult } from '../../run/check.ts';
import { hashOf } from '../../run/hash.ts';
import type { RunEvent } from '../../run/events.ts';
import type { RunState } from '../../run/state.ts';
import type { Environment } from '../../machine/environment.ts';
import { fitsIn, takeTokens } from '../../machine/tokens.ts';
import { allowedWindow } from '../../machine/window.ts';
import { reviewPassage, type Passage } from './review.ts';

const MAX_PASSAGE_TOKENS = 8000;

function layoutErrors({ outline, title, planned, chapters }: Book, state: RunState): LintError[] {
  const errors: [path: string, message: string][] = [];
  const outlineRoom = Math.floor(allowedWindow(state) / 6);
  if (outline === null) errors.push([OUTLINE, 'The outline is missing. It comes before the chapters.']);
  else if (title === null) errors.push([OUTLINE, 'It must start with the book’s "# Title".']);
  else if (planned.length === 0) errors.push([OUTLINE, 'It needs a "## 1. Chapter title" section for each chapter.']);
  else if (!fitsIn(outline, outlineRoom)) errors.push([OUTLINE, `It is over ${outlineRoom} tokens. Shorten it.`]);

  for (const path of state.files.keys())
    if (/^chapters\//i.test(path) && !CHAPTER_FILE.test(path)) errors.push([path, 'Name it like chapters/01-name.md.']);
  const written = new Set(chapters.map(({ number }) => number));
  for (const chapter of chapters) {
    const path = chapter.files[0]?.path ?? '';
    const gap = planned.find((number) => number < chapter.number && !written.has(number));
    if (gap !== undefined) errors.push([path, `Chapter ${gap} must be written before it.`]);
    else if (planned.length > 0 && !planned.includes(chapter.number))
      errors.push([path, `The outline has no section for chapter ${chapter.number}.`]);
    else if (chapter.title === null) errors.push([path, 'It must start with a "# Chapter title" line.']);
    else if (!chapter.files.some(({ text }) => /^[^#\s]/m.test(text))) errors.push([path, 'It has no text.']);
  }
  const place = { line: 1, column: 1, endLine: null, endColumn: null, code: 'layout' };
  return errors.map(([path, message]) => ({ path, ...place, message }));
}

/** Each key covers the outline and all the text up to its passage, so a change has all that follows reviewed again. */
function passagesOf({ outline, chapters }: Book, window: number): Passage[] {
  const room = Math.min(Math.floor(window / 4), MAX_PASSAGE_TOKENS);
  const passages: Passage[] = [];
  let key = hashOf(outline ?? '');
  for (const { number, files } of chapters)
    for (const { path, text: whole } of files)
      for (let start = 0; start < whole.trimEnd().length;) {
        const most = takeTokens(whole.slice(start), room);
        const paragraphs = most.slice(0, most.lastIndexOf('\n') + 1);
        const text = start + most.length < whole.length && paragraphs.length > most.length / 2 ? paragraphs : most;
        key = hashOf(`${key}${number}:${text}`);
        passages.push({ key, path, chapter: number, text });
        start += text.length;
      }
  return passages;
}

function resultOf({ number, files }: Chapter, passages: Passage[], { reviews }: RunState): TestResult {
  const found = passages
    .filter(({ chapter }) => chapter === number)
    .flatMap(({ key, path }) => reviews.get(key)?.contradictions.map((each) => ({ ...each, path })) ?? []);
  const path = files[0]?.path ?? '';
  const id = `${path}::chapter ${number} is consistent`;
  const [first] = found;
  if (!first) return { id, outcome: 'passed', path, line: 1 };
  const text = files.find((file) => file.path === first.path)?.text ?? '';
  return {
    id,
    outcome: 'failed',
    path: first.path,
    line: text.slice(0, Math.max(text.indexOf(first.quote), 0)).split('\n').length,
    message: first.reason,
    detail: found
      .map(({ path: where, quote, reason }) => `${where} says: "${quote}"\nWhy that cannot stand: ${reason}`)
      .join('\n'),
  };
}

export async function checkBook(state: RunState, environment: Environment): Promise<CheckReport | RunEvent[]> {
  const book = await loadBook(state.files, environment.read);
  const lint = layoutErrors(book, state);
  const report: CheckReport = { tests: [], lint, aborted: null, notes: [] };
  // No review is paid for while the layout is broken.
  if (lint.length > 0) return { ...report, aborted: 'The book’s layout is broken' };

  const passages = passagesOf(book, allowedWindow(state));
  const next = passages.find(({ key }) => !state.reviews.has(key));
  if (next)
    return reviewPassage(next, book.outline ?? '', passages.slice(0, passages.indexOf(next)), state, environment);

  report.tests.push(
    { id: `${OUTLINE}::lists the chapters`, outcome: 'passed', path: OUTLINE, line: 1 },
    ...book.chapters.map((chapter) => resultOf(chapter, passages, state)),
  );
  return report;
}
