import picomatch from 'picomatch';

function globsFor(typed: string): string[] {
  const pattern = typed.replace(/\/$/, '');
  const glob = pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`;
  return [glob, `${glob}/**`];
}

/** As in .gitignore, a pattern with no slash matches at any depth, and a folder takes its files with it. */
export function excludedBy(patterns: readonly string[]): (path: string) => boolean {
  const matches = picomatch(patterns.flatMap(globsFor), { dot: true });
  return (path) => matches(path);
}
