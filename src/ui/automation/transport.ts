import { base64 } from '@scure/base';
import type { EncodedFiles, Progress } from './api.ts';

export function decodeFiles(encoded: EncodedFiles): Map<string, Uint8Array> {
  return new Map(encoded.map(([path, content]) => [path, base64.decode(content)]));
}

export function report(progress: Partial<Progress>): void {
  window.tabwrightProgress?.(JSON.stringify({ lines: [], copied: [], files: [], appended: [], ...progress }));
}
