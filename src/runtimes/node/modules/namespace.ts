import type { Getter } from './compile.ts';

/** A module namespace object. Only a proxy can have live values that look like data and refuse every change. */
export function createNamespace(getters: ReadonlyMap<string, Getter>): object {
  const target = Object.create(null) as Record<string | symbol, unknown>;
  for (const name of [...getters.keys()].sort()) target[name] = undefined;
  Object.seal(Object.defineProperty(target, Symbol.toStringTag, { value: 'Module' }));
  const read = (key: string | symbol): unknown => (typeof key === 'string' ? getters.get(key)?.() : target[key]);
  return new Proxy(target, {
    get: (_target, key) => read(key),
    set: () => false,
    getOwnPropertyDescriptor(_target, key) {
      const descriptor = Reflect.getOwnPropertyDescriptor(target, key);
      return descriptor && { ...descriptor, value: read(key) };
    },
    defineProperty(_target, key) {
      throw new TypeError(`Cannot redefine property: ${String(key)}`);
    },
  });
}
