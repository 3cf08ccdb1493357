import { nodeError } from '../../../modules/errors.ts';
import { timers, timersPromises, waitsOn, type Clock } from '../builtins/timers.ts';
import type { Callback } from '../errors.ts';
import { native } from '../natives.ts';
import { TimerQueue } from '../timer-queue.ts';

const TIMERS = ['setTimeout', 'setInterval', 'setImmediate'] as const;
const APIS: string[] = [...TIMERS, 'Date', 'scheduler.wait'];

class Timeout {
  constructor(
    public due: number,
    public interval: number | null,
    readonly run: () => unknown,
  ) {}

  hasRef(): boolean {
    return true;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  refresh(): this {
    return this;
  }
}

function needTime(time: number): void {
  if (typeof time === 'number' && time >= 0) return;
  throw nodeError(
    'ERR_INVALID_ARG_VALUE',
    `The argument 'time' must be a positive integer. Received ${time}`,
    TypeError,
  );
}

export class MockTimers {
  #now = 0;
  #queue = new TimerQueue<Timeout>();
  /** Null while the real timers are in place. */
  #restorers: (() => void)[] | null = null;

  enable({ apis = APIS, now = 0 }: { apis?: string[]; now?: number | Date } = {}): void {
    if (this.#restorers) throw nodeError('ERR_INVALID_STATE', 'Invalid state: MockTimers is already enabled!');
    const unknown = apis.find((api) => !APIS.includes(api));
    if (unknown) throw nodeError('ERR_INVALID_ARG_VALUE', `The option ${unknown} is not supported`, TypeError);
    needTime(now instanceof Date ? now.getTime() : now);
    this.#now = Number(now);
    this.#restorers = [];
    const clock = this.#clock();
    const waits = waitsOn(clock);
    for (const name of TIMERS.filter((each) => apis.includes(each))) {
      const clear = name.replace('set', 'clear') as keyof Clock;
      for (const owner of [globalThis, timers]) for (const key of [name, clear]) this.#replace(owner, key, clock[key]);
      this.#replace(timersPromises, name, waits[name]);
    }
    if (apis.includes('Date')) this.#replace(globalThis, 'Date', this.#date());
  }

  /** As in Node, the clock jumps first, so a timer set by a timer counts from the end of the tick. */
  tick(time = 1): void {
    this.#needEnabled();
    needTime(time);
    this.#now += time;
    for (let timer = this.#queue.next; timer && timer.due <= this.#now; timer = this.#queue.next) {
      this.#queue.delete(timer);
      timer.run();
      if (timer.interval === null) continue;
      timer.due += timer.interval;
      this.#queue.add(timer);
    }
  }

  runAll(): void {
    this.#needEnabled();
    const [last] = this.#queue.all;
    if (last) this.tick(Math.max(0, last.due - this.#now));
  }

  setTime(time = 0): void {
    this.#needEnabled();
    needTime(time);
    this.#now = time;
  }

  reset(): void {
    for (const restore of this.#restorers ?? []) restore();
    this.#restorers = null;
    this.#queue = new TimerQueue();
  }

  #needEnabled(): void {
    if (this.#restorers) return;
    throw nodeError(
      'ERR_INVALID_STATE',
      'Invalid state: You should enable MockTimers first by calling the .enable function',
    );
  }

  #replace(owner: object, name: string, value: unknown): void {
    const real: unknown = Reflect.get(owner, name);
    this.#restorers?.push(() => Reflect.set(owner, name, real));
    Reflect.set(owner, name, value);
  }

  #clock(): Clock {
    const add = (callback: Callback, delay: number, interval: number | null, args: unknown[]): Timeout => {
      const timer = new Timeout(this.#now + delay, interval, () => callback(...args));
      this.#queue.add(timer);
      return timer;
    };
    const clear = (timer: unknown): void => {
      if (!(timer instanceof Timeout)) return;
      timer.interval = null;
      this.#queue.delete(timer);
    };
    return {
      setTimeout: (callback, delay = 0, ...args) => add(callback, delay, null, args),
      setInterval: (callback, delay = 1, ...args) => add(callback, delay, delay, args),
      setImmediate: (callback, ...args) => add(callback, -1, null, args),
      clearTimeout: clear,
      clearInterval: clear,
      clearImmediate: clear,
    };
  }

  #date(): DateConstructor {
    const now = (): number => this.#now;
    return new Proxy(native.Date, {
      apply: (Real) => new Real(now()).toString(),
      construct: (Real, args, newTarget) =>
        Reflect.construct(Real, args.length > 0 ? args : [now()], newTarget) as Date,
      get: (Real, key) => (key === 'now' ? now : (Reflect.get(Real, key) as unknown)),
    });
  }
}
