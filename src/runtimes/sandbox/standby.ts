import type { Sandbox } from './sandbox.ts';

/** Holds one sandbox that was started before it is needed. */
export class Standby<Holder extends { sandbox: Sandbox }> {
  #waiting: Promise<Holder | null> | null = null;

  constructor(private readonly start: () => Promise<Holder>) {}

  /** A failure is left for `take` to meet again and report. */
  async fill(): Promise<void> {
    await (this.#waiting ??= this.start().catch(() => null));
  }

  async take(): Promise<Holder> {
    const waiting = this.#waiting;
    this.#waiting = null;
    const holder = await waiting;
    return holder && (await holder.sandbox.isAlive()) ? holder : this.start();
  }

  /** It is handed out again once `cleaning` has succeeded. If that fails, another is started. */
  putBack(holder: Holder, cleaning: Promise<unknown>): void {
    if (this.#waiting) void cleaning.catch(() => null).then(() => holder.sandbox.end());
    else this.#waiting = cleaning.then(() => holder, this.start).catch(() => null);
  }

  /** Ends the one that waits, or the one in use when it is put back. */
  replace(holder: Holder): void {
    void this.#waiting?.then((old) => old?.sandbox.end());
    this.#waiting = Promise.resolve(holder);
  }
}
