import { promisify } from 'node:util';
import { abortError, needFunction, type Callback } from '../errors.ts';
import { loop, type Scheduled } from '../event-loop.ts';
import { native } from '../natives.ts';

export function tidyDelay(delay: unknown): number {
  const time = Number(delay);
  return time >= 1 && time < 2 ** 31 ? Math.trunc(time) : 1;
}

class Handle {
  readonly #task: Scheduled;

  constructor(task: Scheduled) {
    this.#task = task;
  }

  ref(): this {
    this.#task.keepsAlive = true;
    return this;
  }

  unref(): this {
    this.#task.keepsAlive = false;
    loop.wake();
    return this;
  }

  hasRef(): boolean {
    return this.#task.keepsAlive;
  }
}

/** Only timers whose number was asked for can be cleared by it. */
const numbered = new Map<number, Timeout>();

class Timeout extends Handle {
  readonly #task: Scheduled;
  readonly #delay: number;
  #number: number | undefined;
  _destroyed = false;

  constructor(callback: unknown, delay: unknown, args: unknown[], repeats: boolean) {
    needFunction('callback', callback);
    const run = (): void => {
      if (repeats) this.refresh();
      callback.apply(this, args);
    };
    const task = { run, repeats, owner: loop.owner, due: 0, keepsAlive: true };
    super(task);
    this.#task = task;
    this.#delay = tidyDelay(delay);
    this.refresh();
  }

  refresh(): this {
    if (this._destroyed) return this;
    loop.timers.delete(this.#task);
    this.#task.due = native.now() + this.#delay;
    loop.timers.add(this.#task);
    loop.wake();
    return this;
  }

  close(): this {
    this._destroyed = true;
    loop.timers.delete(this.#task);
    loop.wake();
    return this;
  }

  [Symbol.toPrimitive](): number {
    this.#number ??= numbered.size + 1;
    numbered.set(this.#number, this);
    return this.#number;
  }
}

class Immediate extends Handle {
  readonly #task: Scheduled;

  constructor(callback: unknown, args: unknown[]) {
    needFunction('callback', callback);
    const task = { run: () => callback.apply(this, args), repeats: false, owner: loop.owner, due: 0, keepsAlive: true };
    super(task);
    this.#task = task;
    loop.immediates.add(task);
    loop.wake();
  }

  static clear(this: void, immediate: unknown): void {
    if (immediate instanceof Immediate) loop.immediates.delete(immediate.#task);
  }
}

export type Timer = Timeout;

export function setTimeout(callback: Callback, delay?: number, ...args: unknown[]): Timeout {
  return new Timeout(callback, delay, args, false);
}

export function clearTimeout(timer: unknown): void {
  (timer instanceof Timeout ? timer : typeof timer === 'object' ? null : numbered.get(Number(timer)))?.close();
}

export interface Clock {
  setTimeout(this: void, callback: Callback, delay?: number, ...args: unknown[]): { unref(): unknown };
  setInterval(this: void, callback: Callback, delay?: number, ...args: unknown[]): { unref(): unknown };
  setImmediate(this: void, callback: Callback, ...args: unknown[]): { unref(): unknown };
  clearTimeout(this: void, timer: unknown): void;
  clearInterval(this: void, timer: unknown): void;
  clearImmediate(this: void, timer: unknown): void;
}

export const clock: Clock = {
  setTimeout,
  setInterval: (callback, delay, ...args) => new Timeout(callback, delay, args, true),
  setImmediate: (callback, ...args) => new Immediate(callback, args),
  clearTimeout,
  clearInterval: clearTimeout,
  clearImmediate: Immediate.clear,
};

interface WaitOptions {
  signal?: AbortSignal;
  ref?: boolean;
}

export interface Waits {
  setTimeout<T>(this: void, delay?: number, value?: T, options?: WaitOptions): Promise<T | undefined>;
  setImmediate<T>(this: void, value?: T, options?: WaitOptions): Promise<T | undefined>;
  setInterval<T>(this: void, delay?: number, value?: T, options?: WaitOptions): AsyncGenerator<T | undefined>;
}

/** `timers/promises`, on the real clock or a mocked one. */
export function waitsOn(timers: Clock): Waits {
  function wait(start: (done: () => void) => { unref(): unknown }, { signal, ref }: WaitOptions = {}): Promise<void> {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) throw abortError(signal);
      const timer = start(resolve);
      if (ref === false) timer.unref();
      signal?.addEventListener('abort', () => {
        timers.clearTimeout(timer);
        reject(abortError(signal));
      });
    });
  }
  return {
    setTimeout: (delay, value, options) => wait((done) => timers.setTimeout(done, delay), options).then(() => value),
    setImmediate: (value, options) => wait(timers.setImmediate, options).then(() => value),
    async *setInterval(delay, value, { signal, ref } = {}) {
      let owed = 0;
      let wake = (): void => undefined;
      const timer = timers.setInterval(() => ++owed && wake(), delay);
      if (ref === false) timer.unref();
      signal?.addEventListener('abort', () => wake());
      try {
        while (!signal?.aborted) {
          if (owed === 0) await new Promise<void>((resolve) => (wake = resolve));
          for (; owed > 0; owed--) yield value;
        }
        throw abortError(signal);
      } finally {
        timers.clearInterval(timer);
      }
    },
  };
}

const waits = waitsOn(clock);
Object.assign(clock.setTimeout, { [promisify.custom]: waits.setTimeout });
Object.assign(clock.setImmediate, { [promisify.custom]: waits.setImmediate });

export const timersPromises = {
  ...waits,
  scheduler: {
    wait: (delay: number, options?: WaitOptions) => timersPromises.setTimeout(delay, undefined, options),
    yield: () => waits.setImmediate(),
  },
} as Waits;
export const timers = { ...clock, promises: timersPromises };
