// Puts the global object and every built-in back as they were, so that another process can start in this worker.
const {
  defineProperty,
  deleteProperty,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isExtensible,
  ownKeys,
  setPrototypeOf,
} = Reflect;
const { is } = Object;

interface Saved {
  owner: object;
  prototype: object | null;
  wasExtensible: boolean;
  keys: (string | symbol)[];
  descriptors: PropertyDescriptor[];
}

/** A method has nothing of its own that code would change. */
const isWorthSaving = (value: unknown): value is object =>
  typeof value === 'function' ? 'prototype' in value : typeof value === 'object' && value !== null;

/** No property leads to these. */
function unnamedBuiltIns(): unknown[] {
  const samples = [[].values(), new Map().values(), new Set().values(), ''[Symbol.iterator](), ''.matchAll(/./g)];
  const functions = [function* (): Generator {}, async function* (): AsyncGenerator {}, async (): Promise<void> => {}];
  return [...[...samples, ...functions].map(getPrototypeOf), performance, crypto];
}

function saveAll(): Saved[] {
  const owners = new Set([globalThis, ...unnamedBuiltIns()].filter(isWorthSaving));
  const saved: Saved[] = [];
  for (const owner of owners) {
    const [keys, prototype] = [ownKeys(owner), getPrototypeOf(owner)];
    const descriptors = keys.map((key) => getOwnPropertyDescriptor(owner, key) ?? {});
    saved.push({ owner, prototype, wasExtensible: isExtensible(owner), keys, descriptors });
    for (const next of [prototype, ...descriptors.map(({ value }): unknown => value)])
      if (isWorthSaving(next)) owners.add(next);
  }
  return saved;
}

const isSame = (a: PropertyDescriptor | undefined, b: PropertyDescriptor): boolean =>
  a !== undefined &&
  is(a.value, b.value) &&
  a.get === b.get &&
  a.set === b.set &&
  a.writable === b.writable &&
  a.enumerable === b.enumerable &&
  a.configurable === b.configurable;

/** It uses no method of a built-in, since any may have been replaced. */
function restore({ owner, prototype, wasExtensible, keys, descriptors }: Saved): boolean {
  let isWhole = isExtensible(owner) === wasExtensible && setPrototypeOf(owner, prototype);
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at] as string;
    const descriptor = descriptors[at] as PropertyDescriptor;
    if (!isSame(getOwnPropertyDescriptor(owner, key), descriptor)) isWhole &&= defineProperty(owner, key, descriptor);
  }
  const now = ownKeys(owner);
  for (let at = 0; now.length > keys.length && at < now.length; at++) {
    let isKnown = false;
    for (let other = 0; other < keys.length && !isKnown; other++) isKnown = keys[other] === now[at];
    if (!isKnown) isWhole &&= deleteProperty(owner, now[at] as string);
  }
  return isWhole;
}

/** Returns what restores it. That gives false if something cannot be undone, as when a built-in was frozen. */
export function saveRealm(): () => boolean {
  // Test runners define globals that could otherwise never be deleted.
  const { defineProperty: define } = Object;
  Object.defineProperty = (owner, key, descriptor) =>
    define(
      owner,
      key,
      owner === globalThis && !(key in globalThis) ? { ...descriptor, configurable: true } : descriptor,
    );
  const saved = saveAll();
  return () => {
    let isWhole = true;
    for (let at = 0; at < saved.length && isWhole; at++) isWhole = restore(saved[at] as Saved);
    return isWhole;
  };
}
