import type { Needs } from '../../machine/environment.ts';

/** One cap for requests that are under way together. Each has its worst case set aside until it has been paid for. */
export class SharedCap {
  readonly #held = new Map<string, number>();
  readonly #waiting: (() => void)[] = [];

  /** `left` gives the dollars that have not been spent, and `ways` is how many requests may be under way at once. */
  constructor(
    private readonly left: () => number,
    private readonly ways: number,
  ) {}

  /** Waits for others to end rather than squeeze a reply, since that would count against the model. Null if too little is left. */
  async reserve(job: string, { least, ample, most }: Needs): Promise<number | null> {
    this.release(job);
    const free = (): number => [...this.#held.values()].reduce((sum, held) => sum - held, this.left());
    while (this.#held.size > 0 && free() < ample) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    if (free() < least) return null;
    const dollars = Math.min(most, free(), Math.max(ample, this.left() / this.ways));
    this.#held.set(job, dollars);
    return dollars;
  }

  release(job: string): void {
    if (this.#held.delete(job)) for (const wake of this.#waiting.splice(0)) wake();
  }
}
