const STAND_IN = /\[secret (\d+)\]/g;

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const literal = (text: string): string => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Trades secret values for numbered stand-ins, and back. */
export class Mask {
  readonly #values: string[];
  /** By each form of a value: as it is, and as a tool's arguments spell it. */
  readonly #numbers = new Map<string, number>();
  readonly #pattern: RegExp | null;

  constructor(values: Iterable<string>) {
    this.#values = [...new Set(values)];
    for (const [index, value] of this.#values.entries())
      for (const form of [value, inJson(value)]) this.#numbers.set(form, index + 1);
    const forms = [...this.#numbers.keys()].sort((a, b) => b.length - a.length);
    this.#pattern = forms.length > 0 ? new RegExp(forms.map(literal).join('|'), 'g') : null;
  }

  get isEmpty(): boolean {
    return this.#pattern === null;
  }

  readonly hide = (text: string): string =>
    this.#pattern ? text.replace(this.#pattern, (form) => `[secret ${String(this.#numbers.get(form))}]`) : text;

  /** Every string in a value that JSON can hold. */
  hideIn<Value>(value: Value): Value {
    if (this.isEmpty) return value;
    return JSON.parse(JSON.stringify(value), (_, each: unknown) =>
      typeof each === 'string' ? this.hide(each) : each,
    ) as Value;
  }

  revealInJson(json: string): string {
    return json.replace(STAND_IN, (standIn, number: string) => inJson(this.#values[Number(number) - 1] ?? standIn));
  }
}
