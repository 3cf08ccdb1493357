import { isBinary, toStored } from './binary.ts';
import { utf16Of } from '../util/text-of.ts';

export const MAX_SPEC_LENGTH = 1_000_000;
const MAX_TITLE_LENGTH = 80;
const NOT_TEXT = 'The spec is not UTF-8 text. Save it as UTF-8 and try again.';

/** A spec as it is stored, whatever editor saved it. Throws when there is nothing to build from. */
export function cleanSpec(text: string): string {
  if (text.length > MAX_SPEC_LENGTH)
    throw new Error(`The spec is longer than the limit of ${MAX_SPEC_LENGTH.toLocaleString('en')} characters.`);
  if (text.includes('\0')) throw new Error(NOT_TEXT);
  const spec = text.replaceAll(/\r\n?/g, '\n').trim().toWellFormed();
  if (!spec) throw new Error('The spec is empty. Describe what you want built.');
  return spec;
}

/** A spec from a file. Bytes that are not UTF-8 would otherwise turn silently into other letters. */
export function specFrom(bytes: Uint8Array): string {
  const text = utf16Of(bytes) ?? toStored(bytes);
  if (isBinary(text)) throw new Error(NOT_TEXT);
  return cleanSpec(text);
}

export function titleOf(spec: string): string {
  const firstWords = /[\p{L}\p{N}].*/u.exec(spec)?.[0] ?? 'Untitled';
  const title = firstWords
    .slice(0, MAX_TITLE_LENGTH + 1)
    .replace(/[\s*_#:]+$/, '')
    .toWellFormed();
  return title.length > MAX_TITLE_LENGTH ? `${title.slice(0, MAX_TITLE_LENGTH - 1).toWellFormed()}…` : title;
}
