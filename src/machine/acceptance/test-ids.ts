import { isAcceptance } from '../../run/acceptance/files.ts';
import { fileOf } from '../../run/check.ts';
import type { RunState } from '../../run/state.ts';

/**
 * The acceptance tests that a model means. It may name a file, a suite or a test with parameters, leave out the path,
 * or join the names as its test runner prints them.
 */
export function testsNamed(given: string, state: RunState): string[] {
  const ids = (state.check?.tests ?? []).flatMap(({ id }) =>
    isAcceptance(state, fileOf(id)) && id !== fileOf(id) ? id : [],
  );
  const name = given.trim().replace(/^\.\//, '');
  const joined = name.replaceAll(/ (>|›) /g, '::');
  const startsSo = (id: string): boolean =>
    id === joined || id.startsWith(`${joined}::`) || id.startsWith(`${joined}[`);
  const [path, own] =
    joined.includes('::') && joined.includes('/')
      ? [fileOf(joined), joined.slice(joined.lastIndexOf('::') + 2)]
      : ['', joined];
  const endsSo = (id: string): boolean => id.startsWith(path) && (id.endsWith(`::${own}`) || id.includes(`::${own}[`));
  return (
    [(id: string) => id === name, startsSo, endsSo].map((fits) => ids.filter(fits)).find(({ length }) => length > 0) ??
    []
  );
}
