import type { Interpreter } from './interpreter.ts';

/** Holds one interpreter that was started before it is needed. */
export class Standby {
  #waiting: Promise<Interpreter | null> | null = null;

  constructor(private readonly start: () => Promise<Interpreter>) {}

  /** A failure is left for `take` to meet again and report. */
  async fill(): Promise<void> {
    await (this.#waiting ??= this.start().catch(() => null));
  }

  async take(): Promise<Interpreter> {
    const waiting = this.#waiting;
    this.#waiting = null;
    const interpreter = await waiting;
    return interpreter && (await interpreter.sandbox.isAlive()) ? interpreter : this.start();
  }

  /** It is handed out again once `cleaning` has succeeded. */
  putBack(interpreter: Interpreter, cleaning: Promise<unknown>): void {
    const cleaned = cleaning.then(
      () => interpreter,
      () => null,
    );
    if (this.#waiting) void cleaned.then(() => interpreter.sandbox.end());
    else this.#waiting = cleaned;
  }
}
