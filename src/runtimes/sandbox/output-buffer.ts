// A program's output on its way to the page, which keeps its two ends.
const KEPT_LENGTH = 20_000;
/** Past this many messages, a flood of output is sent only now and then. */
const MAX_AT_ONCE = 5000;
const FLOOD_INTERVAL_MS = 100;

// Taken before project code can replace them.
const now = performance.now.bind(performance);
const [later, cancel] = [setTimeout.bind(globalThis), clearTimeout.bind(globalThis)];

/** Text, or the number of characters that were left out. */
export type OutputNotice = string | number;

const gapOf = (length: number): string => `\n[${length} characters left out]\n`;

export const textOfNotice = (notice: unknown): string => (typeof notice === 'number' ? gapOf(notice) : String(notice));

/** Holds the first and the last of a text that may grow without end. */
export class BothEnds {
  head = '';
  tail = '';
  dropped = 0;

  add(notice: OutputNotice): void {
    if (typeof notice === 'number') {
      [this.dropped, this.tail] = [this.dropped + this.tail.length + notice, ''];
      return;
    }
    const room = KEPT_LENGTH - this.head.length;
    this.head += notice.slice(0, room);
    this.tail += notice.slice(room);
    if (this.tail.length > 2 * KEPT_LENGTH) this.trim();
  }

  trim(): void {
    this.dropped += Math.max(0, this.tail.length - KEPT_LENGTH);
    this.tail = this.tail.slice(-KEPT_LENGTH);
  }

  text(): string {
    this.trim();
    return this.head + (this.dropped > 0 ? gapOf(this.dropped) : '') + this.tail;
  }
}

/** The sandbox's end. It sends output as it comes, since a program that is stopped gets no chance to send the rest. */
export class OutputBuffer {
  readonly #unsent = new BothEnds();
  #flushes = 0;
  #flushedAt = 0;
  #timer: ReturnType<typeof later> | undefined;

  constructor(private readonly send: (notice: OutputNotice) => void) {}

  write(text: string): void {
    const sent = this.#unsent.head.length;
    this.#unsent.add(text);
    const { head, tail } = this.#unsent;
    if (head.length > sent) this.send(text.slice(0, head.length - sent));
    if (!tail) return;
    if (this.#flushes < MAX_AT_ONCE || now() - this.#flushedAt > FLOOD_INTERVAL_MS) this.flush();
    // The program may now go quiet, as a server does.
    else this.#timer ??= later(() => this.flush(), FLOOD_INTERVAL_MS);
  }

  flush(): void {
    cancel(this.#timer);
    this.#timer = undefined;
    const unsent = this.#unsent;
    unsent.trim();
    if (unsent.dropped > 0) this.send(unsent.dropped);
    if (unsent.tail) this.send(unsent.tail);
    [unsent.dropped, unsent.tail] = [0, ''];
    [this.#flushes, this.#flushedAt] = [this.#flushes + 1, now()];
  }
}
