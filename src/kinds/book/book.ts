// How a book lies in the file store.
import { readFiles, type FileTree, type ReadContent } from '../../run/contents.ts';
import { plainTextOf } from '../../util/text-of.ts';

export const OUTLINE = 'outline.md';
export const CHAPTER_FILE = /^chapters\/(\d{1,4})(?!\d)[^/]*\.md$/i;

export interface Chapter {
  number: number;
  /** Null if its first file does not start with one. */
  title: string | null;
  /** A long chapter lies in several files. */
  files: { path: string; text: string }[];
}

export interface Book {
  outline: string | null;
  title: string | null;
  /** A BCP 47 tag. */
  language: string | null;
  /** The numbers of the chapters that the outline has a section for. */
  planned: number[];
  chapters: Chapter[];
}

const isPartOfBook = (path: string): boolean => path.toLowerCase() === OUTLINE || CHAPTER_FILE.test(path);

const headingOf = (text: string): string | null => /^# +(\S.*)/.exec(text.trimStart())?.[1]?.trim() ?? null;
const inOrder = new Intl.Collator('en', { numeric: true });

export function readBook(stored: ReadonlyMap<string, string>): Book {
  const files = [...stored]
    .filter(([path]) => isPartOfBook(path))
    .map(([path, text]) => ({ path, text: plainTextOf(text), name: path.replace(/\.md$/i, '') }))
    .sort((a, b) => inOrder.compare(a.name, b.name));
  const chapters = new Map<number, Chapter>();
  for (const { path, text } of files.filter((file) => CHAPTER_FILE.test(file.path))) {
    const number = Number(CHAPTER_FILE.exec(path)?.[1]);
    const chapter = chapters.get(number) ?? { number, title: headingOf(text), files: [] };
    chapter.files.push({ path, text });
    chapters.set(number, chapter);
  }
  const outline = files.find(({ path }) => path.toLowerCase() === OUTLINE)?.text ?? null;
  const sections = outline?.matchAll(/^## +(?:chapter +)?(\d{1,4})\b/gim) ?? [];
  return {
    outline,
    title: headingOf(outline ?? ''),
    language:
      /^[*_ -]{0,4}language[*_: ]{1,6}([a-z]{2,3}(?:-[a-z\d]{2,8})?)(?![\w-])/im.exec(outline ?? '')?.[1] ?? null,
    planned: [...new Set([...sections].map(([, number]) => Number(number)))],
    chapters: [...chapters.values()].sort((a, b) => a.number - b.number),
  };
}

export async function loadBook(files: FileTree, read: ReadContent): Promise<Book> {
  return readBook(await readFiles(new Map([...files].filter(([path]) => isPartOfBook(path))), read));
}

export const textOfChapter = ({ files }: Chapter): string => files.map(({ text }) => text.trim()).join('\n\n');

/** The whole book as one file. Its chapters' headings stay at the top level, under a title block that pandoc reads. */
export function bookAsMarkdown({ title, chapters }: Book): string {
  const head = title === null ? [] : [`---\ntitle: ${JSON.stringify(title)}\n---`];
  return `${[...head, ...chapters.map(textOfChapter)].join('\n\n')}\n`;
}
