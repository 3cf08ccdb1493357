import { asEditable, fromStored, isBinary } from '../../../run/binary.ts';
import { MAX_FILE_LENGTH } from '../../../run/paths.ts';
import { utf16Of } from '../../../util/text-of.ts';

/** What the editor shows of a file, and whether that can be edited without harm. */
export function shownText(path: string, stored: string): { text: string; isEditable: boolean } {
  const kept = 'It is kept, and exported, byte for byte.';
  if (stored.length > MAX_FILE_LENGTH && !isBinary(stored))
    return { text: `This file is too long to show. ${kept}`, isEditable: false };
  const editable = asEditable(path, stored);
  if (!isBinary(editable)) return { text: editable, isEditable: true };
  const readable = stored.length > MAX_FILE_LENGTH ? null : utf16Of(fromStored(stored));
  return { text: readable ?? `This file is not UTF-8 text. ${kept}`, isEditable: false };
}
