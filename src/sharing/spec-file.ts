import { MAX_SPEC_LENGTH, specFrom } from '../run/spec.ts';
import { TooLarge } from './limits.ts';

/** No character takes more in UTF-8. */
const MAX_BYTES = 4 * MAX_SPEC_LENGTH;

export async function readSpec(file: File): Promise<string> {
  if (file.size > MAX_BYTES) throw new TooLarge(file.name, MAX_BYTES);
  try {
    return specFrom(await file.bytes());
  } catch (error) {
    throw new Error(`${file.name}: ${(error as Error).message}`, { cause: error });
  }
}
