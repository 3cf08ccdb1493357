import { looksGenerated } from './contents.ts';

/** What stands for a secret in a copy, from which it cannot come back. */
export const REMOVED = '[secret removed]';
/** Output is cut anywhere, so a piece of a value that is this long is hidden too. */
const PIECE = 12;
const LONG_WORD = new RegExp(String.raw`\S{${PIECE},}`, 'g');

/** A value that is a secret only beside its name, since it may be an ordinary word elsewhere. */
export type Named = [name: string, value: string];

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const literal = (text: string): string => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function anyOf(forms: readonly string[]): RegExp | null {
  const longestFirst = forms.toSorted((a, b) => b.length - a.length);
  return forms.length > 0 ? new RegExp(longestFirst.map(literal).join('|'), 'g') : null;
}

/** Trades secrets for stand-ins. With a `tag` they are numbered and can be traded back, and no text has one by chance. */
export class Mask {
  readonly #values: string[] = [];
  /** By each form of a secret: as it is, and as a tool's arguments spell it. */
  readonly #standIns = new Map<string, string>();
  readonly #pieces = new Map<string, [index: number, at: number]>();
  readonly #inFiles: RegExp | null;
  readonly #anywhere: RegExp | null;

  constructor(
    values: Iterable<string>,
    named: readonly Named[] = [],
    private readonly tag?: string,
  ) {
    for (const value of new Set(values)) {
      const index = this.#add(['', value]);
      if (!looksGenerated(value, 20) || inJson(value) !== value) continue;
      for (let at = 0; at + PIECE <= value.length; at++) this.#pieces.set(value.slice(at, at + PIECE), [index, at]);
    }
    this.#inFiles = anyOf([...this.#standIns.keys()]);
    for (const each of named) this.#add(each);
    this.#anywhere = anyOf([...this.#standIns.keys()]);
  }

  get isEmpty(): boolean {
    return this.#anywhere === null;
  }

  /** Only whole values, so that a file which merely resembles a secret one stays as it is. */
  readonly hideInFile = (text: string): string => this.#replace(text, this.#inFiles);

  /** For text that may quote files, such as a tool's answer. */
  readonly hide = (text: string): string =>
    this.#replace(text, this.#anywhere).replace(LONG_WORD, (word) => this.#withoutPieces(word));

  /** Every string in a value that JSON can hold. */
  hideIn<Value>(value: Value): Value {
    if (this.isEmpty) return value;
    return JSON.parse(JSON.stringify(value), (_, each: unknown) =>
      typeof each === 'string' ? this.hide(each) : each,
    ) as Value;
  }

  revealInJson(json: string): string {
    const standIns = new RegExp(String.raw`\[secret ${literal(this.tag ?? '')}-(\d+)(?::(\d+)-(\d+))?\]`, 'g');
    return json.replace(standIns, (standIn, number: string, from?: string, to?: string) =>
      inJson(this.#values[Number(number) - 1]?.slice(Number(from ?? 0), Number(to ?? Infinity)) ?? standIn),
    );
  }

  #standIn(index: number, part = ''): string {
    return this.tag === undefined ? REMOVED : `[secret ${this.tag}-${index + 1}${part}]`;
  }

  #add([name, value]: Named): number {
    const index = this.#values.push(value) - 1;
    for (const spelled of [String, inJson])
      this.#standIns.set(spelled(name + value), spelled(name) + this.#standIn(index));
    return index;
  }

  #replace(text: string, pattern: RegExp | null): string {
    return pattern ? text.replace(pattern, (form) => this.#standIns.get(form) ?? REMOVED) : text;
  }

  #withoutPieces(word: string): string {
    let [shown, done] = ['', 0];
    for (let at = 0; this.#pieces.size > 0 && at + PIECE <= word.length; at++) {
      const [index = 0, from] = this.#pieces.get(word.slice(at, at + PIECE)) ?? [];
      // The letter after a backslash belongs to an escape.
      if (from === undefined || word[at - 1] === '\\') continue;
      const value = this.#values[index] ?? '';
      let length = PIECE;
      while (at + length < word.length && word[at + length] === value[from + length]) length++;
      shown += word.slice(done, at) + this.#standIn(index, `:${from}-${from + length}`);
      done = at + length;
      at = done - 1;
    }
    return shown + word.slice(done);
  }
}
