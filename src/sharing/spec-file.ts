import { cleanSpec, specFrom } from '../run/spec.ts';
import { messageOf } from '../util/message-of.ts';
import { refuseLargeSpec } from './limits.ts';

/** A spec from a text file, a Word document or a PDF. They are told by their first bytes, since a name may be wrong. */
export async function specIn(bytes: Uint8Array): Promise<string> {
  const start = String.fromCharCode(...bytes.subarray(0, 5));
  if (start === '%PDF-') return cleanSpec(await (await import('./pdf-text.ts')).textOfPdf(bytes));
  if (start.startsWith('PK\x03\x04')) return cleanSpec(await (await import('./docx-text.ts')).textOfDocx(bytes));
  if (start.startsWith('\xD0\xCF\x11\xE0') || start === '{\\rtf')
    throw new Error(
      'The spec is a .doc or .rtf document, or has a password. Save it as a .docx with no password, or paste its text.',
    );
  return specFrom(bytes);
}

export async function readSpec(file: File): Promise<string> {
  refuseLargeSpec(file.name, file.size);
  try {
    return await specIn(await file.bytes());
  } catch (error) {
    throw new Error(`${file.name}: ${messageOf(error)}`, { cause: error });
  }
}
