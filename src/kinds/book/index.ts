import type { Kind } from '../kind.ts';
import { loadBook } from './book.ts';
import { prompts } from './prompts.ts';
import { unwritten } from './unwritten.ts';

export const book: Kind = {
  name: 'book',
  label: 'Book',
  prompts,
  tools: ['read', 'write', 'test'],
  source: /^chapters\/.*\.md$/i,
  testFile: null,
  checker: {
    runsAfter: 'request',
    step: async (state, _layout, environment) => (await import('./check.ts')).checkBook(state, environment),
  },
  gates: [unwritten],
  hasPreview: false,
  signsInSpec: [
    { words: /^(?![^]*\b(app|tool|program|site)\b)(?=[^]*\b(book|novel)\b)(?=[^]*\bchapters?\b)/i, weight: 6 },
  ],
  wording: {
    checker: 'Book: layout and a model’s review',
    note: 'An outline, then the chapters in order. The model also reviews each chapter for contradictions. You leave with Markdown or an EPUB.',
    newFile: 'chapters/01-opening.md',
    tests: 'Checks',
    lint: 'Layout',
    checking: 'Reviewing the book',
    beforeCheck: 'Each chapter is reviewed when a step ends.',
    green: 'Every chapter is written, and the model’s review found no contradiction.',
    limit: () => 'The review is model-judged, so it can miss a contradiction, and it does not check facts.',
  },
  examples: [{ title: 'Books', folder: 'book', order: 4 }],
  exports: [
    {
      extension: 'epub',
      name: 'EPUB',
      write: async (files, read) => (await import('./epub.ts')).writeEpub(await loadBook(files, read)),
    },
    {
      extension: 'md',
      name: 'Markdown',
      write: async (files, read) => (await import('./manuscript.ts')).bookAsMarkdown(await loadBook(files, read)),
    },
  ],
};
