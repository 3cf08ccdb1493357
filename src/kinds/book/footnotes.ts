// Each file of a book numbers its footnotes for itself, and may leave them to a file of notes. Here they are gathered.
import { partsOf, type Book, type Part } from './book.ts';
import { VERBATIM } from './verbatim.ts';

const LABEL = String.raw`[^\]\n]{1,80}`;
/** A note goes on to a blank line or another block, and past a blank line where it is indented. */
const BODY = String.raw`.*(?:\n(?! {0,3}(?:\[\^${LABEL}\]:|#|\x60{3}|~{3}|-{3}))[ \t]*\S.*|(?:\n[ \t]*)+\n(?: {4}|\t).*)*`;
const NOTE = new RegExp(String.raw`${VERBATIM}|^ {0,3}\[\^(?<label>${LABEL})\]:(?<body>${BODY})`, 'gm');
const MARK = new RegExp(String.raw`${VERBATIM}|\[\^(?<label>${LABEL})\]`, 'gm');

/** The labels that the gathered notes get: the part's place in the book, and then the note's number. */
export const GATHERED_LABEL = String.raw`note-\d+-(?<number>\d+)`;

interface Note {
  label: string;
  body: string;
  isCited: boolean;
}
type Piece = string | Note;
const isNote = (piece: Piece): piece is Note => typeof piece !== 'string';

function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const { 0: whole, index, groups: { label, body = '' } = {} } of text.matchAll(NOTE)) {
    if (label === undefined) continue;
    pieces.push(text.slice(end, index), { label, body: body.replaceAll(/^( {4}|\t)/gm, '').trim(), isCited: false });
    end = index + whole.length;
  }
  return [...pieces, text.slice(end)];
}

function replaceMarks(text: string, replace: (label: string) => string | undefined): string {
  return text.replaceAll(MARK, (whole, ...rest: unknown[]) => {
    const { label } = rest.at(-1) as { label?: string };
    return (label && replace(label)) ?? whole;
  });
}

/** The notes that their own part never cites. */
function spareNotes(pieces: Piece[]): Note[] {
  const texts = pieces.map((piece) => (isNote(piece) ? piece.body : piece)).join('\n');
  return pieces.filter(isNote).filter(({ label }) => !texts.includes(`[^${label}]`));
}

/** Relabels a part's marks. A mark means the next note with its label, or else the last, or else a spare one. */
function cite(pieces: Piece[], spare: Note[], place: number): { marked: Piece[]; notes: string[] } {
  const cited: Note[] = [];
  const labelOf = (note: Note): string => `[^note-${place}-${cited.indexOf(note) + 1}]`;
  const relabel = (text: string, at: number): string =>
    replaceMarks(text, (label) => {
      const isIt = (piece: Piece): piece is Note => isNote(piece) && piece.label === label;
      const note =
        pieces.slice(at).find(isIt) ??
        pieces.findLast(isIt) ??
        cited.find(isIt) ??
        spare.filter(({ isCited }) => !isCited).find(isIt) ??
        spare.findLast(isIt);
      if (note && !cited.includes(note)) cited.push(Object.assign(note, { isCited: true }));
      return note && labelOf(note);
    });
  const marked = pieces.map((piece, at) => (isNote(piece) ? piece : relabel(piece, at)));
  const notes: string[] = [];
  // A note may cite another, which then joins the list.
  for (const note of cited)
    notes.push(
      `${labelOf(note)}: ${relabel(note.body, Math.max(0, pieces.indexOf(note))).replaceAll(/\n(?=.)/g, '\n    ')}`,
    );
  return { marked, notes };
}

/** The book's parts, each ending with the notes that it cites. A note that nothing cites stays where it is, as text. */
export function partsWithNotes(book: Book): Part[] {
  const parts = partsOf(book).map((part) => ({ part, pieces: piecesOf(part.text) }));
  const spare = parts.flatMap(({ pieces }) => spareNotes(pieces));
  const citing = parts.map(({ part, pieces }, index) => ({ part, ...cite(pieces, spare, index + 1) }));
  return citing.flatMap(({ part, marked, notes }) => {
    const left = marked.map((piece) =>
      !isNote(piece) ? piece : piece.isCited ? '' : `\n\\[${piece.label}] ${piece.body}\n`,
    );
    const text = [left.join('').trimEnd(), ...notes].join('\n\n');
    const heldOnlyNotes = part.number === null && marked.some(isNote) && !/^[^#\s]/m.test(text);
    return heldOnlyNotes ? [] : { ...part, text };
  });
}
