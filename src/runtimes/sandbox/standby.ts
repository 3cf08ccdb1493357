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

  /** It is handed out again once `cleaning` has succeeded. */
  putBack(holder: Holder, cleaning: Promise<unknown>): void {
    const cleaned = cleaning.then(
      () => holder,
      () => null,
    );
    if (this.#waiting) void cleaned.then(() => holder.sandbox.end());
    else this.#waiting = cleaned;
  }
}
