// A book as one Markdown file.
import type { Book } from './book.ts';
import { partsWithNotes } from './footnotes.ts';
import { VERBATIM } from './verbatim.ts';

const INDENTED_CODE = String.raw`(?<=\n\n)(?:(?: {4}|\t).*\n?)+`;
const TILDES = new RegExp(`${VERBATIM}|${INDENTED_CODE}|~+`, 'gm');

/** GitHub strikes out what lies between two single tildes, and pandoc lowers it. In prose they mean “about” or “to”. */
const withPlainTildes = (text: string): string => text.replaceAll(TILDES, (found) => (found === '~' ? '\\~' : found));

/** Its chapters' headings stay at the top level, under a title block that pandoc reads. */
export function bookAsMarkdown(book: Book): string {
  const { title } = book;
  const head = title === null ? [] : [`---\ntitle: ${JSON.stringify(withPlainTildes(title))}\n---`];
  return `${[...head, ...partsWithNotes(book).map(({ text }) => withPlainTildes(text))].join('\n\n')}\n`;
}
