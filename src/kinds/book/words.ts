const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** Also in the languages that put no space between words. */
export function countWords(text: string): number {
  let count = 0;
  // By the line, since each segment takes time by the length of its text.
  for (const line of text.replaceAll(/\[\^[^\]\n]+\]/g, '').split('\n'))
    for (const { isWordLike } of segmenter.segment(line)) if (isWordLike) count++;
  return count;
}
