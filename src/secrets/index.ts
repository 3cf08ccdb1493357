// Tells a file that must stay on the user's machine from an ordinary one.
import { isBinary } from '../run/binary.ts';
import { secretByContent } from './contents.ts';
import type { Named } from './mask.ts';
import { secretByName } from './names.ts';
import { readPrivateFile } from './private-file.ts';

export interface SecretFile {
  /** Why it is taken for one, as a list of left-out files words it. */
  reason: string;
  /** All of it is private, and not only its `values`. */
  isWhole: boolean;
  values: string[];
  /** The lines of a file that is private as a whole. */
  lines: Named[];
}

/** Takes a file as it is stored. */
export function secretIn(path: string, stored: string): SecretFile | null {
  const text = isBinary(stored) ? '' : stored;
  const [name, content] = [secretByName(path, stored), secretByContent(path, text)];
  if (name) {
    const { values, lines } = readPrivateFile(path, text);
    return { reason: `it is ${name}`, isWhole: true, values: [...(content?.values ?? []), ...values], lines };
  }
  return content && { reason: `it holds ${content.what}`, isWhole: false, values: content.values, lines: [] };
}

export function firstWithSecret(files: readonly (readonly [path: string, stored: string])[]): string | undefined {
  return files.find(([path, stored]) => secretIn(path, stored))?.[0];
}
