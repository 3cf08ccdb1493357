// What Node has and this runtime lacks can be imported, and throws when it is used.
import { Unsupported } from '../../modules/unsupported.ts';
import surface from './node-surface.json';

/** Asked of any value by `await`, by the interop code of bundlers, and by Vitest as it mocks a module. */
const PROBES = new Set(['then', '__esModule', '_isMockFunction']);

export function refuse(what: string): never {
  throw new Unsupported(`${what} is not supported in the embedded Node runtime.`);
}

export function missing(name: string): () => never {
  function stub(): never {
    refuse(name);
  }
  return new Proxy(stub, {
    get(target, key) {
      const isHarmless = typeof key === 'symbol' || key in target || PROBES.has(key);
      return isHarmless ? (Reflect.get(target, key) as unknown) : refuse(name);
    },
  });
}

export function withMissingExports<Exports extends object>(module: string, exports: Exports): Exports {
  const names = (surface.modules as Record<string, string>)[module]?.split(' ') ?? [];
  for (const name of names) if (name && !(name in exports)) Reflect.set(exports, name, missing(`${module}.${name}`));
  return exports;
}
