// Node's event loop on top of the worker's: ticks, then timers, I/O and immediates in turn, until nothing is left.
import { native } from './natives.ts';
import { TimerQueue } from './timer-queue.ts';

export interface Task {
  run(): void;
  /** The test on whose behalf it was queued. */
  owner: object | null;
}

/** A timer or an immediate. */
export interface Scheduled extends Task {
  due: number;
  repeats: boolean;
  keepsAlive: boolean;
}

export interface LoopEvents {
  thrown(error: unknown): void;
  rejected(reason: unknown, promise: Promise<unknown>): void;
  /** Nothing keeps the process alive. */
  empty(): void;
}

const OUTSIDE = /^(an unfinished read|a child process)$/;

class EventLoop {
  /** Follows the work from task to task, so that an uncaught error can be laid at the right test. */
  owner: object | null = null;
  /** True while a task itself runs, as opposed to the promise callbacks after it. */
  isInTask = false;
  readonly timers = new TimerQueue<Scheduled>();
  readonly immediates = new Set<Scheduled>();
  /** Such as a listening server, with a description of each. */
  readonly holds = new Map<object, string>();
  /** Those on which messages come from outside. */
  readonly ports = new Set<MessagePort>();

  #events: LoopEvents | null = null;
  #ticks: Task[] = [];
  #io: Task[] = [];
  #settlers: (() => void)[] = [];
  readonly #rejections = new Map<Promise<unknown>, unknown>();
  readonly #phases = this.#turns();
  readonly #hop = new MessageChannel();
  #isHopping = false;
  #hasRested = false;
  #alarm: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.#hop.port1.onmessage = () => {
      this.#isHopping = false;
      this.#step();
    };
    native.addEventListener('unhandledrejection', (event) => {
      event.preventDefault();
      this.#rejections.set(event.promise, event.reason);
      this.wake();
    });
    native.addEventListener('rejectionhandled', (event) => this.#rejections.delete(event.promise));
    native.addEventListener('error', (event) => {
      if (!this.#events) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      this.#events.thrown(event.error);
      this.wake();
    });
  }

  start(events: LoopEvents): void {
    this.#events = events;
    this.wake();
  }

  stop(): void {
    this.#events = null;
  }

  /** Stops for good. Gives false if the browser may still call back into the process. */
  close(): boolean {
    this.stop();
    native.clearTimeout(this.#alarm);
    for (const port of [this.#hop.port1, ...this.ports]) port.close();
    return ![...this.holds.values()].some((what) => OUTSIDE.test(what));
  }

  tick(run: () => void): void {
    this.#ticks.push({ run, owner: this.owner });
    this.wake();
  }

  io(run: () => void): void {
    this.#io.push({ run, owner: this.owner });
    this.wake();
  }

  /** Resolves when ticks, promise callbacks and unhandled rejections are all dealt with, before any other task. */
  settled(): Promise<void> {
    this.wake();
    return new Promise((resolve) => this.#settlers.push(resolve));
  }

  hold(handle: object, description: string): void {
    this.holds.set(handle, description);
  }

  release(handle: object): void {
    this.holds.delete(handle);
    this.wake();
  }

  /** For work that the browser does outside this loop. */
  keepAlive<T>(work: Promise<T>): Promise<T> {
    this.hold(work, 'an unfinished read');
    return work.finally(() => this.release(work));
  }

  /** Whether any task is still to come without something happening outside the process. */
  get hasWork(): boolean {
    const keepsAlive = (each: Scheduled): boolean => each.keepsAlive;
    return (
      this.#ticks.length + this.#io.length + this.#settlers.length > 0 ||
      [...this.immediates].some(keepsAlive) ||
      this.timers.all.some(keepsAlive)
    );
  }

  wake(): void {
    this.#hasRested = false;
    this.#comeBack();
  }

  /** Each step is a task of the worker, so promise callbacks run between any two. */
  #comeBack(): void {
    if (!this.#isHopping) this.#hop.port2.postMessage(null);
    this.#isHopping = true;
  }

  #step(): void {
    if (!this.#events) return;
    native.clearTimeout(this.#alarm);
    if (this.#ticks.length > 0) {
      this.#perform(null);
      return;
    }
    if (!this.#hasRested) {
      // The browser reports a rejection in a task of its own, which must come first.
      this.#hasRested = true;
      this.#comeBack();
      return;
    }
    const task = this.#urgentTask(this.#events) ?? this.#phases.next().value ?? this.#phases.next().value;
    if (task) this.#perform(task);
    else if (!this.hasWork && this.holds.size === 0) this.#events.empty();
    else if (this.timers.next) this.#alarm = native.setTimeout(() => this.#step(), this.timers.next.due - native.now());
  }

  #urgentTask(events: LoopEvents): Task | undefined {
    const { owner } = this;
    for (const [promise, reason] of this.#rejections) {
      this.#rejections.delete(promise);
      return { owner, run: () => events.rejected(reason, promise) };
    }
    const run = this.#settlers.shift();
    return run && { owner, run };
  }

  /** Yields null at the end of each turn. */
  *#turns(): Generator<Task | null, never> {
    for (;;) {
      const now = native.now();
      for (let timer = this.timers.next; timer && timer.due <= now; timer = this.timers.next) {
        if (!this.hasWork && this.holds.size === 0) break;
        this.timers.delete(timer);
        yield timer;
      }
      yield* this.#io.splice(0);
      for (const immediate of [...this.immediates]) if (this.immediates.delete(immediate)) yield immediate;
      yield null;
    }
  }

  #perform(task: Task | null): void {
    if (task) this.#attempt(task);
    while (this.#ticks.length > 0) for (const tick of this.#ticks.splice(0)) this.#attempt(tick);
    this.wake();
  }

  #attempt(task: Task): void {
    if (!this.#events) return;
    this.owner = task.owner;
    this.isInTask = true;
    try {
      task.run();
    } catch (error) {
      this.#report(error);
    } finally {
      this.isInTask = false;
    }
  }

  /** `process.exit` stops the loop and then throws, which is no error. */
  #report(error: unknown): void {
    this.#events?.thrown(error);
  }
}

export const loop = new EventLoop();
