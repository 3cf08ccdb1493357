// The store holds text. A file that is not text is held as base64, behind a mark that no text file starts with.
import { base64 } from '@scure/base';
import { utf16Of } from '../util/text-of.ts';
import { hashOf } from './hash.ts';

const MARK = '\0base64\0';

export const isBinary = (stored: string): boolean => stored.startsWith(MARK);

/** Loses nothing: `fromStored` gives the same bytes, with their byte-order mark and line ends. */
export function toStored(bytes: Uint8Array): string {
  return (bytes.includes(0) ? null : utf8Of(bytes)) ?? MARK + base64.encode(bytes);
}

/** The stored form that these bytes came from. A model may have written a text with a NUL in it. */
export function storedWithHash(bytes: Uint8Array, hash: string): string {
  const stored = [toStored, utf8Of]
    .map((decode) => decode(bytes))
    .find((each) => each !== null && hashOf(each) === hash);
  if (typeof stored !== 'string') throw new Error(`A saved file (${hash.slice(0, 12)}…) is damaged.`);
  return stored;
}

function utf8Of(bytes: Uint8Array): string | null {
  try {
    return new TextDecoder('utf-8', { ignoreBOM: true, fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

export function fromStored(stored: string): string | Uint8Array {
  return isBinary(stored) ? base64.decode(stored.slice(MARK.length)) : stored;
}

const READ_BY_PIP = /(^|\/)([^/]*(requirements|constraints)[^/]*|requirements\/[^/]+)\.(txt|in)$/i;

/**
 * A stored file as it is viewed and edited. pip reads UTF-16 and UTF-8 alike, so a file of its own may be saved back as
 * UTF-8. What reads any other UTF-16 file may need it so, and that stays binary.
 */
export function asEditable(path: string, stored: string): string {
  return (READ_BY_PIP.test(path) ? utf16Of(fromStored(stored)) : null) ?? stored;
}
