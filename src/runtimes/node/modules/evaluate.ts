// Evaluates text under a file's name, and reads that name back from a stack trace.
import { once } from './carried.ts';
import { PROJECT } from './paths.ts';

const globalEval = eval;

/** A `sourceURL` ends at the first space or quote. */
function escapeName(path: string): string {
  return path.replace(/[\s"'%]/g, (character) => (character === "'" ? '%27' : encodeURIComponent(character)));
}

export function evaluate(code: string, path: string): unknown {
  return globalEval(`${code}\n//# sourceURL=${escapeName(path)}`);
}

/** For code that only gives a function. */
export const evaluateOnce = (code: string, path: string): unknown => once(path, code, () => evaluate(code, path));

/** `path` is relative to the project. */
export interface Position {
  path: string;
  line: number;
}

const HEADING = new RegExp(`^${PROJECT}/(.+):(\\d+)\\n`);
const FRAME = new RegExp(`^\\s+at (?:.*?[ (])??${PROJECT}/(\\S+?):(\\d+):\\d+\\)?`, 'm');

/** The innermost place in the project that an error or a stack names. */
export function positionOf(errorOrStack: unknown): Position | null {
  const stack = typeof errorOrStack === 'string' ? errorOrStack : (errorOrStack as Partial<Error> | null)?.stack;
  if (typeof stack !== 'string') return null;
  const [, path, line] = HEADING.exec(stack) ?? FRAME.exec(stack) ?? [];
  if (path === undefined) return null;
  return { path: path.replace(/(%[\dA-F]{2})+/g, unescapeName), line: Number(line) };
}

function unescapeName(escapes: string): string {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return escapes;
  }
}
