// How a process starts, meets an uncaught error, and ends.
import { inspect } from 'node-inspect-extracted';
import { nodeError } from '../../modules/errors.ts';
import { process } from './builtins/process-object.ts';
import { loop } from './event-loop.ts';

const UNSETTLED_AWAIT = 13;

/** Thrown to unwind the stack, since a worker cannot stop in mid-statement. */
const EXITED = new Error('The process has exited.');

const ending = Promise.withResolvers<number>();
let state: 'running' | 'exiting' | 'ended' = 'running';
let isMainPending = true;

/** Resolves to the exit code. */
export const ended = ending.promise;

/** Code that catches what `process.exit` throws goes on running, and must have no effect. */
export function hasEnded(): boolean {
  return state === 'ended';
}

export function hasMainFinished(): boolean {
  return !isMainPending;
}

export function end(code?: number | string | null): void {
  if (state === 'ended') return;
  if (code !== undefined && code !== null) process.exitCode = code;
  if (state === 'running') {
    state = 'exiting';
    try {
      process.emit('exit', Number(process.exitCode ?? 0));
    } catch (error) {
      die(error);
    }
  }
  state = 'ended';
  loop.stop();
  ending.resolve(Number(process.exitCode ?? 0) & 255);
}

export function exit(code?: number | string | null): never {
  end(code);
  throw EXITED;
}

export function printError(error: unknown): void {
  process.stderr.write(`${typeof error === 'string' ? error : inspect(error)}\n`);
}

export function die(error: unknown): void {
  if (hasEnded()) return;
  printError(error);
  end(1);
}

export function uncaught(error: unknown, origin = 'uncaughtException'): void {
  if (hasEnded()) return;
  try {
    process.emit('uncaughtExceptionMonitor', error, origin);
    if (!process.emit('uncaughtException', error, origin)) die(error);
  } catch (another) {
    die(another);
  }
}

function rejected(reason: unknown, promise: Promise<unknown>): void {
  if (process.emit('unhandledRejection', reason, promise)) return;
  const message = `A promise was rejected with ${inspect(reason)}, and nothing handled it.`;
  uncaught(reason instanceof Error ? reason : nodeError('ERR_UNHANDLED_REJECTION', message), 'unhandledRejection');
}

let isLeaving = false;

function empty(): void {
  if (isLeaving) {
    leave();
    return;
  }
  isLeaving = true;
  loop.tick(() => {
    process.emit('beforeExit', Number(process.exitCode ?? 0));
    void loop.settled().then(() => (isLeaving = !loop.hasWork && loop.holds.size === 0));
  });
}

function leave(): void {
  if (!isMainPending) {
    end();
    return;
  }
  printError('Error: A top-level await never settled.');
  end(process.exitCode ?? UNSETTLED_AWAIT);
}

export function live(main: () => Promise<void>): void {
  loop.start({ thrown: uncaught, rejected, empty });
  loop.io(() => {
    void main()
      .catch(uncaught)
      .finally(() => (isMainPending = false));
  });
}
