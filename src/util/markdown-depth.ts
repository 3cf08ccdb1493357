/** Quotes and lists nested deeper than any real text, and short of what would overflow the parser's stack. */
export const TOO_DEEP = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){30}/m;
