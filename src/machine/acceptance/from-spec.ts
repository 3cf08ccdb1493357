// A spec's requirements, as far as they can be told without a model.
import { group } from 'd3-array';
import { lexer, type Token, type Tokens } from 'marked';
import { MAX_REQUIREMENT_LENGTH, MAX_REQUIREMENTS } from '../../run/acceptance/shapes.ts';
import { TOO_DEEP } from '../../util/markdown-depth.ts';

/** Past this, the sentences of a document are fragments, and each of its sections is taken as one. */
const MAX_PIECES = 60;
/** Word processors and plain text mark lists in ways that Markdown does not know. */
const OTHER_MARKER = /^([ \t]*)(?:[•◦▪‣–][ \t]+|(?=\d+(?:\.\d+)+\.?[ \t]+\S))/gm;
const CODE_OR_BOLD = /`[^`]*`|(?<!\w)\*\*([^*]+)\*\*(?!\w)/g;
const EXCLUSION =
  /\b(out[- ]of[- ]scope|non[- ]?goals?|not in scope|(future|later) (work|ideas|versions?|enhancements?)|(do not|don['’]t|won['’]t|will not) (build|implement|do|have)|not (needed|required|included))\b/i;
/** A label that says nothing else. “Login not required” leaves nothing out. */
const OUT_OF_SCOPE = new RegExp(
  `^[\\d.) ]*((explicitly|what is|what's|things|features|these are|the following are|we) )?${EXCLUSION.source}( (for|in) (now|this \\w+|v?[\\d.]+|the mvp))?[:.]?$`,
  'i',
);
const NAMES_DETAILS =
  /(^|\b(these|following|its|the) )(param(eter)?s|arg(ument)?s|returns|raises|throws|fields|attributes|columns|examples?)( are)?:?$/i;
const DETAIL = /^(`[\w.*]+(: [^`]*)?`\s*(\(.*?\))?|[\w*]+ \(.*?\))\s*[:–—-]/;
/** It says what the whole is, as in “A tool that settles expenses.” */
const OPENER =
  /^(?!.*\b(must|should|shall)\b)(i (want|need)|build|write|create|make|implement|(this is )?an? (\S+ ){0,5}?(tool|app|application|library|service|program|api|(web)?site|game|package|module|server|system|tracker|manager)( (that|which|for|to|in|with|where)\b|[,.]|$))/i;
/** It leads into a list, and adds nothing to the items. */
const PLAIN_LEAD =
  /^((it|(the|this) \S+) (must|should|shall|will|can)( be able to)?|(\S+ ){0,2}(requirements|features|rules|spec\w*))( are)?:$/i;
const LACKS_SUBJECT = /^(\p{Ll}|(Can|Cannot|Must|Should|May|Has|Have|Is|Are|It|They)\b)/u;

interface Piece {
  text: string;
  /** The headings that it lies under. */
  headings: string[];
  /** Absent from prose. The spec's own number, or 0 if it gives none. */
  number?: number;
}

const isList = (token: Token): token is Tokens.List => token.type === 'list';
const cut = (text: string): string => text.slice(0, MAX_REQUIREMENT_LENGTH).toWellFormed();

function plain(markdown: string): string {
  return markdown
    .replace(/^\[[ x]\]/i, '')
    .replaceAll(CODE_OR_BOLD, (whole, bold?: string) => bold ?? whole)
    .replaceAll(/\s+/g, ' ')
    .trim();
}

const ownText = ({ tokens }: Tokens.ListItem): string =>
  plain(tokens.flatMap((token) => (isList(token) ? [] : token.raw)).join(' '));

/** Its items are the parameters or fields of what comes before it. */
const isDetails = (list: Tokens.List, lead: string): boolean =>
  NAMES_DETAILS.test(lead) || (lead !== '' && list.items.every((item) => DETAIL.test(ownText(item))));

const withDetails = (lead: string, list: Tokens.List): string => `${lead} ${list.items.map(ownText).join('; ')}`;

/** An item with a list inside only heads that list. */
function leavesOf(item: Tokens.ListItem, heads: string[]): string[] {
  const [own, inner] = [ownText(item), item.tokens.filter(isList)];
  if (OUT_OF_SCOPE.test(inner.length > 0 ? own : (/^[^:]*:/.exec(own)?.[0] ?? ''))) return [];
  const isAll = inner.every(
    (list) => isDetails(list, own) || list.items.every((each) => NAMES_DETAILS.test(ownText(each))),
  );
  if (isAll) return own ? [[...heads.filter(Boolean), inner.reduce(withDetails, own)].join(': ')] : [];
  return inner.flatMap(({ items }) => items.flatMap((each) => leavesOf(each, [...heads, own.replace(/:$/, '')])));
}

const sentencesOf = (text: string): string[] =>
  [...new Intl.Segmenter('en', { granularity: 'sentence' }).segment(text)]
    .map(({ segment }) => segment.trim())
    .filter((sentence) => /\p{L}/u.test(sentence));

class Reader {
  readonly pieces: Piece[] = [];
  /** It has something that a list of its pieces would not hold, such as an example. */
  hasMore = false;
  #headings: string[] = [];
  /** The words just before a list. */
  #lead = '';

  read(token: Token): void {
    if (token.type === 'space') return;
    const lead = this.#lead;
    this.#lead = '';
    if (token.type === 'heading') {
      const { depth, text } = token as Tokens.Heading;
      this.#headings = Array.from({ length: depth }, (_, at) =>
        at < depth - 1 ? (this.#headings[at] ?? '') : plain(text),
      );
      this.#lead = NAMES_DETAILS.test(plain(text)) ? plain(text) : '';
    } else if (this.#headings.some((heading) => OUT_OF_SCOPE.test(heading))) return;
    else if (isList(token)) this.#readList(token, lead);
    else if (token.type === 'table')
      for (const row of (token as Tokens.Table).rows) this.#add(row.map(({ text }) => plain(text)).join(': '));
    else if (/^(paragraph|blockquote|text)$/.test(token.type)) this.#readProse(token.raw.replaceAll(/^> ?/gm, ''));
    else this.hasMore ||= token.type === 'code';
  }

  #add(text: string, number?: number): void {
    this.pieces.push({ text: cut(text), headings: this.#headings, ...(number !== undefined && { number }) });
  }

  #readProse(raw: string): void {
    const sentences = sentencesOf(plain(raw));
    this.#lead = sentences.at(-1) ?? '';
    const excluded = sentences.findIndex((each) => OUT_OF_SCOPE.test(/^[^:]*:/.exec(each)?.[0] ?? ''));
    for (const each of excluded < 0 ? sentences : sentences.slice(0, excluded))
      if (!/\bout[- ]of[- ]scope\b/i.test(each)) this.#add(each);
  }

  #readList(list: Tokens.List, lead: string): void {
    const isLabel = !/[.!?]$/.test(lead);
    const hasLead = this.pieces.at(-1)?.text === cut(lead);
    if (isLabel && hasLead && (!isDetails(list, lead) || OUT_OF_SCOPE.test(lead) || !lead.includes(' ')))
      this.pieces.pop();
    if (OUT_OF_SCOPE.test(lead) && (isLabel || !hasLead)) return;
    const last = this.pieces.at(-1);
    if (last && isDetails(list, lead)) {
      last.text = cut(withDetails(last.text.endsWith(lead) ? last.text : `${last.text} ${lead}`, list));
      this.hasMore = true;
      return;
    }
    const label = lead.endsWith(':') && !PLAIN_LEAD.test(lead) ? [lead.slice(0, -1)] : [];
    for (const item of list.items) {
      const leaves = leavesOf(item, label);
      for (const leaf of leaves) this.#add(leaf, leaves.length === 1 && list.ordered ? parseInt(item.raw) : 0);
    }
  }
}

function bySection(pieces: readonly Piece[]): string[] {
  for (let depth = 6; ; depth--) {
    const sections = new Map<string, Piece>();
    for (const piece of pieces) {
      const title = piece.headings.slice(0, depth).filter(Boolean).join(': ');
      if (!sections.has(title)) sections.set(title, piece);
    }
    if (sections.size <= 1 || depth === 0) break;
    if (sections.size <= MAX_PIECES)
      return [...sections].map(([title, { text }]) => cut(`All that the spec says under “${title || text}” holds.`));
  }
  const size = Math.ceil(pieces.length / MAX_PIECES);
  return Array.from({ length: Math.ceil(pieces.length / size) }, (_, index) => {
    const [first, last] = [pieces[index * size], pieces[Math.min((index + 1) * size, pieces.length) - 1]];
    return `All that the spec says from “${first?.text.slice(0, 200) ?? ''}” to “${last?.text.slice(0, 200) ?? ''}” holds.`.toWellFormed();
  });
}

/** “Can be deleted.” stands alone only with its section's heading. */
function withSubjects(items: Piece[]): Piece[] {
  const counts = group(items, ({ text }) => text);
  const hasSections = new Set(items.map(({ headings }) => headings.at(-1))).size > 1;
  return items.map((item) => {
    const [{ text }, heading] = [item, item.headings.at(-1)];
    const needsOne = hasSections && heading && (LACKS_SUBJECT.test(text) || (counts.get(text)?.length ?? 0) > 1);
    return needsOne ? { ...item, text: cut(`${heading}: ${text}`) } : item;
  });
}

export interface Reading {
  /** The items of its lists first, and then the sentences of its prose. */
  requirements: { text: string; number?: number }[];
  /** `list` is nothing but a list, so no model could do better. `document` is too long or too loose to take apart. */
  form: 'list' | 'mixed' | 'document';
}

export function readRequirements(spec: string): Reading {
  const spaced = spec.replaceAll(/\p{Zs}/gu, ' ');
  const reader = new Reader();
  for (const token of TOO_DEEP.test(spaced) ? [] : lexer(spaced.replaceAll(OTHER_MARKER, '$1- '))) reader.read(token);
  const { pieces, hasMore } = reader;
  const items = withSubjects(pieces.filter(({ number }) => number !== undefined));
  const hasTitle = /^\S*( \S+){0,7}(?<![.!?:])$/.test(pieces[0]?.text ?? '');
  const isIntroduction = (piece: Piece, index: number): boolean =>
    items.length > 0 && index <= Number(hasTitle) && (OPENER.test(piece.text) || (index === 0 && hasTitle));
  const prose = pieces.filter((piece, index) => piece.number === undefined && !isIntroduction(piece, index));
  const mayExclude = items.some(({ text, headings }) => [text, ...headings].some((each) => EXCLUSION.test(each)));
  const isPlain = prose.length === 0 && !hasMore && !mayExclude && items.length <= MAX_REQUIREMENTS;
  if (items.length + prose.length === 0) return { requirements: [{ text: cut(plain(spaced)) }], form: 'document' };
  if (!isPlain && items.length + prose.length > MAX_PIECES)
    return { requirements: bySection(pieces).map((text) => ({ text })), form: 'document' };
  const isNumbered = items.every(({ number = 0 }, index) => number > (items[index - 1]?.number ?? 0));
  const requirements = [...items, ...prose].map(({ text, number }) => ({
    text,
    ...(isNumbered && number && { number }),
  }));
  return { requirements, form: isPlain ? 'list' : items.length > 0 ? 'mixed' : 'document' };
}
