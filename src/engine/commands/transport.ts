import { base64 } from '@scure/base';
import type { EncodedFiles } from './api.ts';

export function decodeFiles(encoded: EncodedFiles): Map<string, Uint8Array> {
  return new Map(encoded.map(([path, content]) => [path, base64.decode(content)]));
}
