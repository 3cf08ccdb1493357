import type { ParserPlugin } from '@babel/parser';
import { attempt, type Problem } from './problem.ts';

const USES_JSX = /@jsx|['"](p?react|solid-js|hono\/jsx)['"/-]|\bReact(DOM)?\./;

/** Parses JavaScript or TypeScript, as the path says. */
export async function scriptProblem(text: string, path: string): Promise<Problem | null> {
  const { parse } = await import('@babel/parser');
  const plugins: ParserPlugin[] = ['decorators-legacy'];
  const isTyped = /\.([cm]?ts|tsx)$/i.test(path);
  if (isTyped) plugins.push(['typescript', { dts: /\.d\.[cm]?ts$/i.test(path) }]);
  else if (text.includes('@flow')) plugins.push('flow');
  if (/x$/i.test(path) || (!isTyped && USES_JSX.test(text))) plugins.push('jsx');
  const allowed = { allowReturnOutsideFunction: true, allowUndeclaredExports: isTyped };
  return attempt(() => parse(text, { sourceType: 'unambiguous', plugins, ...allowed }));
}
