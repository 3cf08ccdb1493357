import type { Term } from '../../run/syntax.ts';

/** A test that uses nothing else cannot reach the project. */
const PURE_MODULE =
  /^(node:)?(pytest|unittest|test|assert|vitest|math|random|time|datetime|json|re|string|decimal|fractions|collections|itertools|functools|typing|contextlib|util|timers)\b/;
const PURE_NAME =
  /^(len|str|int|float|bool|list|dict|set|tuple|sum|min|max|abs|round|sorted|range|any|all|isinstance|print|Math|Number|String|Boolean|Array|Object|JSON|console|\w*Error|Exception)$/;
const OF_THE_FRAMEWORK = /^(test|it|describe|expect|assert|require)$/;

export const isPureName = (name: string): boolean => PURE_NAME.test(name);

export function mayReachProject({ kind, value, from, items, isConstant }: Term): boolean {
  if (isConstant) return false;
  if (kind === 'import' || kind === 'module') return !PURE_MODULE.test(from ?? value);
  return (kind === 'name' && !OF_THE_FRAMEWORK.test(value)) || items.some(mayReachProject);
}
