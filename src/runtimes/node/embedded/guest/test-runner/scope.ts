// Which test or suite is declaring a test. A worker has no AsyncLocalStorage, but a stack trace follows `await`.
import { loop } from '../event-loop.ts';

const MARK = /\bscope_(\d+)\b/;

const scopes: object[] = [];
/** Until its first `await`. Firefox's traces do not show the mark, so this is all that it has. */
let entered: object | null = null;

/** Calls `work` now, under a frame that stays in the stack traces of its continuations. */
export function within(scope: object, work: () => unknown): Promise<void> {
  async function marked(): Promise<void> {
    await work();
  }
  Object.defineProperty(marked, 'name', { value: `scope_${scopes.push(scope) - 1}` });
  const outer = entered;
  entered = scope;
  const done = marked();
  entered = outer;
  return done;
}

export function currentScope(): object | null {
  if (entered) return entered;
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 100;
  const [, index] = MARK.exec(String(new Error().stack)) ?? [];
  Error.stackTraceLimit = stackTraceLimit;
  return scopes[Number(index)] ?? (loop.isInTask ? loop.owner : null);
}
