import type { Term } from '../../run/syntax.ts';

const PURE_NAME =
  /^(len|str|int|float|bool|list|dict|set|tuple|sum|min|max|abs|round|sorted|range|any|all|isinstance|print|Math|Number|String|Boolean|Array|Object|JSON|console|\w*Error|Exception)$/;
const OF_THE_FRAMEWORK = /^(test|it|describe|expect|assert|require)$/;

export const isPureName = (name: string): boolean => PURE_NAME.test(name);

/** `pure` matches the modules through which no test can reach the project. */
export function mayReachProject({ kind, value, from, items, isConstant }: Term, pure: RegExp): boolean {
  if (isConstant) return false;
  if (kind === 'import' || kind === 'module') return !pure.test(from ?? value);
  return (kind === 'name' && !OF_THE_FRAMEWORK.test(value)) || items.some((item) => mayReachProject(item, pure));
}
