import { z } from 'zod';

/** One for each of a draft's items. An empty one leaves no entry. */
export type DraftTexts = readonly string[];

type Items = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

const isSame = (a: DraftTexts, b: DraftTexts): boolean => a.every((text, index) => text === b[index]);

/** One tab's hold on a draft that all tabs store under the same names. It sets another tab's aside before it writes. */
export class SharedDraft {
  /** As this tab last read or wrote it. */
  own: DraftTexts;
  readonly #othersName: string;
  readonly #leftName: string;

  constructor(
    private readonly storage: Items,
    /** What only this tab sees. */
    private readonly tabStorage: Items,
    readonly names: readonly [string, ...string[]],
    private readonly holdsWork = (texts: DraftTexts): boolean => texts.some(Boolean),
  ) {
    this.own = this.#stored();
    this.#othersName = `${names[0]}.others`;
    this.#leftName = `${names[0]}.left`;
    try {
      const left = z.array(z.string()).parse(JSON.parse(tabStorage.getItem(this.#leftName) ?? ''));
      this.forgetLeaving();
      if (!isSame(left, this.own)) this.swapFor(left);
    } catch {
      // The tab left nothing, or there is no room to swap it in.
    }
  }

  /**
   * Has the tab find its own draft after a reload. The shared items are left alone, since tabs that close together
   * would see each other's half-written drafts.
   */
  leave(): void {
    this.setAsideIfReplaced();
    try {
      this.tabStorage.setItem(this.#leftName, JSON.stringify(this.own));
    } catch {
      // There is no room. It is stored or set aside all the same.
    }
  }

  forgetLeaving(): void {
    this.tabStorage.removeItem(this.#leftName);
  }

  /** Those that were set aside, the latest first. */
  others(): DraftTexts[] {
    try {
      const all = z.array(z.array(z.string())).parse(JSON.parse(this.storage.getItem(this.#othersName) ?? '[]'));
      return all.filter((texts) => !isSame(texts, this.own));
    } catch {
      return [];
    }
  }

  readOrTakeOther(): DraftTexts {
    this.own = this.#stored();
    const [other] = this.others();
    if (other && !this.holdsWork(this.own)) this.write(other);
    return this.own;
  }

  /** Gives false if there is no room. What was stored then stays. */
  write(texts: DraftTexts): boolean {
    const stored = this.#stored();
    const isAnothers = !isSame(stored, this.own) && this.holdsWork(stored);
    try {
      // In this order, a write that fails half way loses nothing.
      if (isAnothers) this.#setOthers([stored, ...this.#othersBut(stored), this.own].filter(this.holdsWork));
      for (const [index, name] of this.names.entries()) this.#set(name, texts[index] ?? '');
      this.#setOthers(this.#othersBut(texts));
      this.own = texts;
      return true;
    } catch {
      return false;
    }
  }

  /** Another tab that began from this one's draft may have written over it. */
  setAsideIfReplaced(): void {
    if (isSame(this.#stored(), this.own) || !this.holdsWork(this.own)) return;
    try {
      this.#setOthers([this.own, ...this.others()]);
    } catch {
      // There is no room. It stays on screen.
    }
  }

  /** Takes up one that was set aside, and sets this tab's own aside in its place. */
  swapFor(other: DraftTexts): void {
    const { own } = this;
    if (!this.write(other)) throw new Error('The browser has no room to keep both drafts.');
    if (this.holdsWork(own)) this.#setOthers([own, ...this.#othersBut(own)]);
  }

  discard(other: DraftTexts): void {
    this.#setOthers(this.#othersBut(other));
  }

  #stored(): DraftTexts {
    return this.names.map((name) => this.storage.getItem(name) ?? '');
  }

  #othersBut(texts: DraftTexts): DraftTexts[] {
    return this.others().filter((other) => !isSame(other, texts));
  }

  #setOthers(others: readonly DraftTexts[]): void {
    this.#set(this.#othersName, others.length > 0 ? JSON.stringify(others) : '');
  }

  #set(name: string, text: string): void {
    if (text) this.storage.setItem(name, text);
    else this.storage.removeItem(name);
  }
}
