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
  /** What it has before and after them, such as a preface and a glossary. */
  front: Part[];
  back: Part[];
}

/** A chapter or another part, as it is read. */
export interface Part {
  id: string;
  title: string;
  /** Null unless it is a chapter. */
  number: number | null;
  text: string;
}

/** About the book, and not of it. */
const WORKING_PAPER = /(^|\/)(readme|agents)\.md$|^\./i;
/** In their order. Any other part comes after the chapters. */
const FRONT = [
  'title',
  'copyright',
  'dedication',
  'epigraph',
  'foreword',
  'pr[eé]fac',
  'vorwort',
  'intro',
  'einleitung',
  'pr[oó]log',
];
const BACK = [
  'ep[ií]log',
  'conclusion',
  'afterword',
  'appendi',
  'notes',
  'glossar',
  'bibliograph',
  'references',
  'acknowledg',
  'about',
  'index',
];

const isPartOfBook = (path: string): boolean => /\.md$/i.test(path) && !WORKING_PAPER.test(path);
const rankIn = (names: string[], { id }: Part): number => names.findIndex((name) => new RegExp(name, 'i').test(id));

const headingOf = (text: string): string | null =>
  /^# +(\S.*)/
    .exec(text.trimStart())?.[1]
    ?.replaceAll(/\[\^[^\]]+\]/g, '')
    .trim() ?? null;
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
  const others = files
    .filter(({ path, text }) => path.toLowerCase() !== OUTLINE && !CHAPTER_FILE.test(path) && text.trim() !== '')
    .map(({ name, text }): Part => {
      const title =
        headingOf(text) ??
        name
          .replace(/.*\//, '')
          .replaceAll(/[-_]/g, ' ')
          .replace(/^./, (first) => first.toUpperCase());
      return {
        id: name,
        title,
        number: null,
        text: headingOf(text) === null ? `# ${title}\n\n${text.trim()}` : text.trim(),
      };
    });
  const isFront = (part: Part): boolean => rankIn(FRONT, part) >= 0 && rankIn(BACK, part) < 0;
  const backRank = (part: Part): number => (rankIn(BACK, part) + BACK.length + 1) % (BACK.length + 1);
  return {
    front: others.filter(isFront).sort((a, b) => rankIn(FRONT, a) - rankIn(FRONT, b)),
    back: others.filter((part) => !isFront(part)).sort((a, b) => backRank(a) - backRank(b)),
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

const textOfChapter = ({ files }: Chapter): string => files.map(({ text }) => text.trim()).join('\n\n');

/** All that is read, in order. */
export function partsOf({ front, chapters, back }: Book): Part[] {
  const middle = chapters.map((chapter): Part => {
    const { number, title } = chapter;
    return { id: `chapter-${number}`, title: title ?? `Chapter ${number}`, number, text: textOfChapter(chapter) };
  });
  return [...front, ...middle, ...back];
}
