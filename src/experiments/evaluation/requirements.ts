// A spec's requirements, as far as its own lists give them.
import { lexer, type Token, type Tokens } from 'marked';
import { TOO_DEEP } from '../../util/markdown-depth.ts';

export const MAX_REQUIREMENTS = 300;
const MAX_LENGTH = 1200;
/** Word processors and plain text mark lists in ways that Markdown does not know. */
const OTHER_MARKER = /^([ \t]*)(?:[•◦▪‣–][ \t]+|(?=\d+(?:\.\d+)+\.?[ \t]+\S))/gm;
const CODE_OR_BOLD = /`[^`]*`|(?<!\w)\*\*([^*]+)\*\*(?!\w)/g;

const isList = (token: Token): token is Tokens.List => token.type === 'list';

function plain(markdown: string): string {
  return markdown
    .replace(/^\[[ x]\]/i, '')
    .replaceAll(CODE_OR_BOLD, (whole, bold?: string) => bold ?? whole)
    .replaceAll(/\s+/g, ' ')
    .trim();
}

/** An item with a list inside only heads that list. */
function leavesOf(list: Tokens.List, heads: string[]): string[] {
  return list.items.flatMap(({ tokens }) => {
    const own = plain(tokens.flatMap((token) => (isList(token) ? [] : token.raw)).join(' '));
    const inner = tokens.filter(isList);
    if (inner.length > 0) return inner.flatMap((each) => leavesOf(each, [...heads, own.replace(/:$/, '')]));
    return own ? [...heads.filter(Boolean), own].join(': ').slice(0, MAX_LENGTH).toWellFormed() : [];
  });
}

/** The innermost items of its lists. Empty for a spec in prose, whose requirements the judge must list itself. */
export function requirementsIn(spec: string): string[] {
  const spaced = spec.replaceAll(/\p{Zs}/gu, ' ');
  const tokens: Token[] = TOO_DEEP.test(spaced) ? [] : lexer(spaced.replaceAll(OTHER_MARKER, '$1- '));
  const found = tokens.filter(isList).flatMap((list) => leavesOf(list, []));
  if (found.length > MAX_REQUIREMENTS)
    throw new Error(`The spec lists ${found.length} requirements, and at most ${MAX_REQUIREMENTS} can be judged.`);
  return found;
}
