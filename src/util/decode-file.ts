import { textOf, utf16Of } from './text-of.ts';

/** A file that someone saved: UTF-8, or UTF-16 if its first bytes say so. Any other encoding could only be guessed. */
export function decodeFile(content: string | Uint8Array, name: string): string {
  const refusal = `${name} is not UTF-8 text. It may be in another encoding, such as Windows-1252. Save it as UTF-8.`;
  let text: string;
  try {
    text = utf16Of(content) ?? textOf(content, true);
  } catch (error) {
    throw new Error(refusal, { cause: error });
  }
  // UTF-16 without its mark is valid UTF-8, with a zero for every other byte.
  if (text.includes('\0')) throw new Error(refusal);
  return text;
}
