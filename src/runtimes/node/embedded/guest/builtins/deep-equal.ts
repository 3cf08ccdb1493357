// Node 22's deep comparisons. The port of `assert` follows an older Node, which lets more pass.

/** `partial` lets the actual value hold more than the expected one. */
export type Mode = 'strict' | 'loose' | 'partial';

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const tagOf = (value: object): string => Object.prototype.toString.call(value);
const BOXES = [Number, String, Boolean, BigInt, Symbol];

function bytesOf(value: ArrayBufferView | ArrayBuffer): Uint8Array {
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
}

class Comparison {
  /** The pairs being compared. Meeting one again closes a cycle. */
  readonly #open = new Map<object, Set<object>>();

  constructor(private readonly mode: Mode) {}

  equal(actual: unknown, expected: unknown): boolean {
    if (Object.is(actual, expected)) return true;
    if (!isObject(actual) || !isObject(expected))
      return this.mode === 'loose' && !isObject(actual) && !isObject(expected) && actual == expected;
    if (tagOf(actual) !== tagOf(expected)) return false;
    if (this.mode === 'strict' && Object.getPrototypeOf(actual) !== Object.getPrototypeOf(expected)) return false;

    const partners = this.#open.get(actual) ?? new Set();
    if (partners.has(expected)) return true;
    this.#open.set(actual, partners.add(expected));
    const isEqual = this.#sameContent(actual, expected) && this.#sameProperties(actual, expected);
    partners.delete(expected);
    return isEqual;
  }

  #sameAt(actual: object, expected: object, keys: readonly PropertyKey[]): boolean {
    return keys.every((key) => this.equal(Reflect.get(actual, key), Reflect.get(expected, key)));
  }

  #sameContent(actual: object, expected: object): boolean {
    const isPartial = this.mode === 'partial';
    if (Array.isArray(actual))
      return isPartial ? this.#holdsInOrder(actual, expected as unknown[]) : this.#sameAt(actual, expected, ['length']);
    if (actual instanceof Date) return actual.getTime() === (expected as Date).getTime();
    if (actual instanceof RegExp) return this.#sameAt(actual, expected, ['source', 'flags', 'lastIndex']);
    if (actual instanceof URL) return actual.href === (expected as URL).href;
    if (actual instanceof Error) {
      const sameCause = Object.hasOwn(actual, 'cause') === Object.hasOwn(expected, 'cause');
      const keys = ['name', 'message', 'cause', 'errors'];
      const compared = isPartial ? keys.filter((key) => Reflect.get(expected, key)) : keys;
      return (isPartial || sameCause) && this.#sameAt(actual, expected, compared);
    }
    if (this.mode === 'loose' && (actual instanceof Float32Array || actual instanceof Float64Array))
      return this.equal([...actual], [...(expected as Float64Array)]);
    if (ArrayBuffer.isView(actual) || actual instanceof ArrayBuffer) {
      const [ours, theirs] = [bytesOf(actual), bytesOf(expected as ArrayBuffer)];
      if (isPartial) return this.#holdsInOrder([...ours], [...theirs]);
      return ours.length === theirs.length && ours.every((byte, index) => byte === theirs[index]);
    }
    if (actual instanceof Set || actual instanceof Map) return this.#sameMembers(actual, expected as typeof actual);
    if (actual instanceof WeakMap || actual instanceof WeakSet) return false;
    if (BOXES.some((Box) => actual instanceof Box)) return Object.is(actual.valueOf(), expected.valueOf());
    return true;
  }

  #holdsInOrder(actual: readonly unknown[], expected: readonly unknown[]): boolean {
    let found = 0;
    for (const item of actual) if (found < expected.length && this.equal(item, expected[found])) found++;
    return found === expected.length;
  }

  #sameMembers(actual: Set<unknown> | Map<unknown, unknown>, expected: typeof actual): boolean {
    if (this.mode === 'partial' ? actual.size < expected.size : actual.size !== expected.size) return false;
    const unmatched = new Map<unknown, unknown>(actual.entries());
    const sought = [...expected.entries()].filter(
      ([key, value]) => !(unmatched.has(key) && this.equal(unmatched.get(key), value) && unmatched.delete(key)),
    );
    return sought.every(([key, value]) => {
      for (const [ownKey, ownValue] of unmatched)
        if (this.equal(ownKey, key) && this.equal(ownValue, value)) return unmatched.delete(ownKey);
      return false;
    });
  }

  #keysOf(value: object): PropertyKey[] {
    const keys = this.mode === 'loose' ? Object.keys(value) : Reflect.ownKeys(value);
    const areItemsDone = ArrayBuffer.isView(value) || (this.mode === 'partial' && Array.isArray(value));
    return keys.filter(
      (key) =>
        !(areItemsDone && typeof key === 'string' && /^\d+$/.test(key)) &&
        Object.prototype.propertyIsEnumerable.call(value, key),
    );
  }

  #sameProperties(actual: object, expected: object): boolean {
    const [ours, theirs] = [new Set(this.#keysOf(actual)), this.#keysOf(expected)];
    if (this.mode !== 'partial' && ours.size !== theirs.length) return false;
    return theirs.every((key) => ours.has(key)) && this.#sameAt(actual, expected, theirs);
  }
}

export function isDeepEqual(actual: unknown, expected: unknown, mode: Mode): boolean {
  return new Comparison(mode).equal(actual, expected);
}
