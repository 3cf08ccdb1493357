const KEPT_LENGTH = 20_000;

/** Passes on the start of a program's output as it comes, holds the end until it exits, and drops the middle. */
export class OutputBuffer {
  #sent = 0;
  #tail = '';
  #dropped = 0;

  constructor(private readonly send: (text: string) => void) {}

  write(text: string): void {
    const head = text.slice(0, KEPT_LENGTH - this.#sent);
    if (head) this.send(head);
    this.#sent += head.length;
    this.#tail += text.slice(head.length);
    if (this.#tail.length > 2 * KEPT_LENGTH) this.#trim();
  }

  close(): void {
    this.#trim();
    if (this.#dropped > 0) this.send(`\n[${this.#dropped} characters left out]\n`);
    if (this.#tail) this.send(this.#tail);
  }

  #trim(): void {
    this.#dropped += Math.max(0, this.#tail.length - KEPT_LENGTH);
    this.#tail = this.#tail.slice(-KEPT_LENGTH);
  }
}
