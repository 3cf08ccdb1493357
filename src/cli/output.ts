import type { TestCounts } from '../run/check.ts';
import type { Finding } from '../run/findings.ts';
import type { Verdict } from '../run/verdict.ts';

export const [SUCCESS, FELL_SHORT, BAD_INPUT] = [0, 1, 2];

export function exitCodeOf(verdict: Verdict | null, isStrict: boolean): number {
  if (verdict !== 'caveats') return verdict === null || verdict === 'failing' ? FELL_SHORT : SUCCESS;
  if (isStrict) console.error('With --strict, a caveat falls short.');
  return isStrict ? FELL_SHORT : SUCCESS;
}

/** As `--json` prints them. */
export function findingsAsJson(findings: readonly Finding[]): object[] {
  return findings.map(({ kind, severity, message, path, line }) => ({ kind, severity, message, path, line }));
}

/** Text from a model or a project, made safe for a terminal: one line, with no escape sequences. */
export function plainLine(text: string): string {
  return text.replaceAll(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu, ' ');
}

export function printProgress({ lines }: { lines: readonly string[] }): void {
  for (const line of lines) console.error(plainLine(line));
}

/** A finding's sentence with its place, and then the lines of its diff. */
export function describeFinding({ severity, message, path, line }: Finding): string {
  const [sentence = '', ...diff] = message.split('\n');
  const first = `${severity}: ${sentence}${path && line ? ` (${path}:${line})` : ''}`;
  return [first, ...diff].map(plainLine).join('\n    ');
}

export function describeResult({ passed, failed, skipped }: TestCounts, errors: number): string {
  return `${passed} passed, ${failed} failed, ${skipped} skipped, ${errors} lint error${errors === 1 ? '' : 's'}`;
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'it does not exist',
  EISDIR: 'it is a folder',
  ENOTDIR: 'it is not a folder',
  EEXIST: 'it is not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'its disk is read-only',
  ENOSPC: 'its disk is full',
  EDQUOT: 'your share of its disk is full',
};

export function cannot(action: string, path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw new Error(
      `Cannot ${action} ${path}: ${FILE_PROBLEMS[error.code ?? ''] ?? error.message.replace(/\.$/, '')}.`,
      { cause: error },
    );
  };
}
