// RE2 in JavaScript is safe and slow. The browser's own search for plain words rules most of a large project out first.

/** An escape, a class, a group's opening, a repetition or any one character. */
const PART = /\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\\d+|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]|\{\d+,?\d*\}|./gsu;
const IGNORES_CASE = '(?i)';

/** For each alternative of the pattern, the longest run of plain characters that a match must hold. */
function wordsIn(pattern: string): string[] {
  const words = [''];
  let [run, depth] = ['', 0];
  const endRun = (): void => {
    if (run.length > (words.at(-1)?.length ?? 0)) words[words.length - 1] = run;
    run = '';
  };
  for (const [part] of pattern.matchAll(PART)) {
    if (depth === 0 && /^[\w ]$/.test(part)) run += part;
    else {
      // The character before these need not be there.
      if (/^[*?{]/.test(part)) run = run.slice(0, -1);
      endRun();
      depth += part === '(' ? 1 : part === ')' ? -1 : 0;
      if (part === '|' && depth === 0) words.push('');
    }
  }
  endRun();
  return words;
}

/** False only for a text in which the pattern cannot match. */
export function prefilterFor(pattern: string): (text: string) => boolean {
  const ignoresCase = pattern.startsWith(IGNORES_CASE);
  const rest = ignoresCase ? pattern.slice(IGNORES_CASE.length) : pattern;
  const words = /\(\?[\w-]*i|\\Q/.test(rest) ? [''] : wordsIn(rest);
  const anyWord = new RegExp(words.join('|'), ignoresCase ? 'iu' : '');
  return (text) => anyWord.test(text);
}
