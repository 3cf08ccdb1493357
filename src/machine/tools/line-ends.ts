// Models write \n and no byte-order mark, however a file was saved. These keep the file's own way.

export interface Place {
  start: number;
  end: number;
}

export const withCrlf = (text: string): string => text.replaceAll(/\r?\n/g, '\r\n');
const isAllCrlf = (text: string): boolean => text.includes('\r\n') && !/(?<!\r)\n/.test(text);

/** The first two places of `part`, taking \r\n and \n as the same. */
export function placesOf(part: string, text: string): Place[] {
  const [sought, plain] = [part.replaceAll('\r\n', '\n'), text.replaceAll('\r\n', '\n')];
  const first = plain.indexOf(sought);
  const starts = first < 0 ? [] : [first, plain.indexOf(sought, first + 1)].filter((start) => start >= 0);
  const inText = (offset: number): number => {
    let at = offset;
    for (let found = text.indexOf('\r\n'); found >= 0 && found < at; found = text.indexOf('\r\n', found + 2)) at++;
    return at;
  };
  return starts.map((start) => ({ start: inText(start), end: inText(start + sought.length) }));
}

/** The new lines end as the first that they replace does, or else as the one before. */
export function replaceAt(text: string, { start, end }: Place, replacement: string): string {
  const next = text.indexOf('\n', start);
  const isCrlf = text[(next < 0 ? text.lastIndexOf('\n') : next) - 1] === '\r';
  return text.slice(0, start) + (isCrlf ? withCrlf(replacement) : replacement) + text.slice(end);
}

export function savedLike(original: string, text: string): string {
  const mark = original.startsWith('\uFEFF') && !text.startsWith('\uFEFF') ? '\uFEFF' : '';
  return mark + (isAllCrlf(original) ? withCrlf(text) : text);
}
