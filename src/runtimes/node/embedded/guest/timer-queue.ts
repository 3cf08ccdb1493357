interface Due {
  due: number;
}

/** Timers by due time, and among equals by age. */
export class TimerQueue<Entry extends Due> {
  /** The next one is last. */
  readonly #entries: Entry[] = [];

  get next(): Entry | undefined {
    return this.#entries.at(-1);
  }

  get all(): readonly Entry[] {
    return this.#entries;
  }

  add(entry: Entry): void {
    this.#entries.splice(this.#firstDueBy(entry.due), 0, entry);
  }

  delete(entry: Entry): boolean {
    const index =
      this.next === entry ? this.#entries.length - 1 : this.#entries.indexOf(entry, this.#firstDueBy(entry.due));
    if (index >= 0) this.#entries.splice(index, 1);
    return index >= 0;
  }

  #firstDueBy(time: number): number {
    let [low, high] = [0, this.#entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#entries[middle]?.due ?? 0) > time) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
