const MARKS: Partial<Record<string, string>> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** A file that someone saved: UTF-8, or UTF-16 if its first bytes say so. Any other encoding could only be guessed. */
export function decodeFile(content: string | Uint8Array, name: string): string {
  const refusal = `${name} is not UTF-8 text. It may be in another encoding, such as Windows-1252. Save it as UTF-8.`;
  let text: string;
  try {
    text =
      typeof content === 'string'
        ? content
        : new TextDecoder(MARKS[content.subarray(0, 2).join()], { fatal: true }).decode(content);
  } catch (error) {
    throw new Error(refusal, { cause: error });
  }
  // UTF-16 without its mark is valid UTF-8, with a zero for every other byte.
  if (text.includes('\0')) throw new Error(refusal);
  return text;
}
