// What git leaves out of a repository.
import ignore, { type Ignore } from 'ignore';
import { plainTextOf } from '../util/text-of.ts';

const MAX_BYTES = 1e6;
const AS_GIT = { ignorecase: false };

/** One file of patterns. Paths are from the repository's root. */
export interface Rules {
  /** Of the folder that the patterns start from. */
  prefix: string;
  matcher: Ignore;
}

/** As in git, the deepest .gitignore that has a say decides. */
export function isIgnored(path: string, rules: readonly Rules[]): boolean {
  const results = rules.map(({ prefix, matcher }) => matcher.test(path.slice(prefix.length)));
  return results.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** A matcher ignores all that lies in a folder that it ignores, but a deeper .gitignore has let this one back in. */
export function entering(folder: string, rules: readonly Rules[]): Rules[] {
  return rules.map(({ prefix, matcher }) => {
    const own = folder.slice(prefix.length);
    const exception = `!/${own.replaceAll(/[[\]*?]/g, '\\$&')}`;
    return { prefix, matcher: matcher.ignores(own) ? ignore(AS_GIT).add(matcher).add(exception) : matcher };
  });
}

export async function readRules(
  file: { size: number; read(): Promise<Uint8Array> },
  path: string,
  prefix: string,
): Promise<Rules> {
  if (file.size > MAX_BYTES) throw new Error(`${path} is over the limit of 1 MB.`);
  const text = plainTextOf(await file.read());
  // PowerShell saves so, and git then ignores nothing. Going on would take in what was meant to stay private.
  if (text.includes('\0')) throw new Error(`${path} is not UTF-8 text. Save it as UTF-8.`);
  return rulesOf(text, prefix);
}

export const rulesOf = (text: string, prefix: string): Rules => ({ prefix, matcher: ignore(AS_GIT).add(text) });
