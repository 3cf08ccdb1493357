// Which test or suite is declaring a test. A worker has no AsyncLocalStorage, but a stack trace follows `await`.
import { loop } from '../event-loop.ts';

const MARK = /\bscope_(\d+)\b/;

const scopes: object[] = [];

/** Calls `work` now, under a frame that stays in the stack traces of its continuations. */
export function within(scope: object, work: () => unknown): Promise<void> {
  async function marked(): Promise<void> {
    await work();
  }
  Object.defineProperty(marked, 'name', { value: `scope_${scopes.push(scope) - 1}` });
  return marked();
}

export function currentScope(): object | null {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 100;
  const [, index] = MARK.exec(String(new Error().stack)) ?? [];
  Error.stackTraceLimit = stackTraceLimit;
  return scopes[Number(index)] ?? (loop.isInTask ? loop.owner : null);
}
