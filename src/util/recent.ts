/** Remembers the most recently used answers. A failure is not remembered. */
export class Recent<Value> {
  readonly #values = new Map<string, Promise<Value>>();

  constructor(private readonly most: number) {}

  get(key: string, make: () => Promise<Value>): Promise<Value> {
    const known = this.#values.get(key);
    const value = known ?? make();
    if (!known) value.catch(() => this.#values.delete(key));
    this.#values.delete(key);
    this.#values.set(key, value);
    const [oldest = key] = this.#values.keys();
    if (this.#values.size > this.most) this.#values.delete(oldest);
    return value;
  }
}
