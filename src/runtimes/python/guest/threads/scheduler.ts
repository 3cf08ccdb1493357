// Decides whose turn it is. One thread runs at a time, and the others wait here.

export interface Waiter {
  isReady: () => boolean;
  /** On the scheduler's clock. */
  deadline: number;
  /** Whether it is the process's main thread, which is the one that is told of a deadlock. */
  isMain: boolean;
  resume: (isDeadlocked: boolean) => void;
}

export interface Clock {
  now: () => number;
  sleep: (milliseconds: number) => void;
}

export class Scheduler {
  #waiters: Waiter[] = [];

  constructor(private readonly clock: Clock) {}

  get hasWaiters(): boolean {
    return this.#waiters.length > 0;
  }

  get hasReadyWaiter(): boolean {
    return this.#firstReady() >= 0;
  }

  add(waiter: Waiter): void {
    this.#waiters.push(waiter);
  }

  /** Resumes the one that has waited longest of those that can go on, and sleeps until there is one. */
  resumeNext(): void {
    let next = this.#firstReady();
    while (next < 0) {
      const deadline = this.#waiters.reduce((first, waiter) => Math.min(first, waiter.deadline), Infinity);
      if (deadline === Infinity) break;
      this.clock.sleep(deadline - this.clock.now());
      next = this.#firstReady();
    }
    const chosen = next < 0 ? this.#waiters.findIndex(({ isMain }) => isMain) : next;
    this.#waiters.splice(chosen, 1)[0]?.resume(next < 0);
  }

  /** Returns what brings them back, in place of any that have come since. */
  setWaitersAside(): () => void {
    const waiters = this.#waiters;
    this.#waiters = [];
    return () => {
      this.#waiters = waiters;
    };
  }

  #firstReady(): number {
    const now = this.clock.now();
    return this.#waiters.findIndex(({ isReady, deadline }) => deadline <= now || isReady());
  }
}
