import { isBinary } from '../../../run/binary.ts';
import { MAX_FILE_LENGTH } from '../../../run/paths.ts';

/** What the editor shows in place of a file that it cannot edit without harm, or null. */
export function standInFor(stored: string): string | null {
  if (isBinary(stored)) return 'This file is not UTF-8 text. It is kept, and exported, byte for byte.';
  return stored.length > MAX_FILE_LENGTH
    ? 'This file is too long to show. It is kept, and exported, byte for byte.'
    : null;
}
