// A document with no origin has no cookies or storage of its own, so the preview keeps them while it is open.
import type { Bridge } from './bridge.ts';

function storageOver(items: Map<string, string>, onChange: () => void): Storage {
  const changing = (change: () => unknown): boolean => {
    change();
    onChange();
    return true;
  };
  const storage = {
    get length(): number {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index] ?? null,
    getItem: (name: unknown) => items.get(String(name)) ?? null,
    setItem: (name: unknown, value: unknown) => void changing(() => items.set(String(name), String(value))),
    removeItem: (name: unknown) => void changing(() => items.delete(String(name))),
    clear: () => void changing(() => items.clear()),
  };
  return new Proxy(storage, {
    get: (target, name): unknown => (name in target ? Reflect.get(target, name) : items.get(String(name))),
    set: (_, name, value) => changing(() => items.set(String(name), String(value))),
    has: (target, name) => name in target || items.has(String(name)),
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, name) =>
      items.has(String(name))
        ? { value: items.get(String(name)), writable: true, enumerable: true, configurable: true }
        : undefined,
    deleteProperty: (_, name) => changing(() => items.delete(String(name))),
  });
}

export function provideStorage(bridge: Bridge): void {
  const [local, session] = [new Map(bridge.shown.storage.localStorage), new Map(bridge.shown.storage.sessionStorage)];
  const onChange = (): void =>
    bridge.send({ type: 'storage', storage: { localStorage: [...local], sessionStorage: [...session] } });
  Object.defineProperties(window, {
    localStorage: { value: storageOver(local, onChange) },
    sessionStorage: { value: storageOver(session, onChange) },
  });

  Object.defineProperty(document, 'cookie', {
    get: () => bridge.cookies,
    set(text: string) {
      // The page has the real jar. This keeps a read straight after a write right.
      const [pair = ''] = text.split(';');
      const others = bridge.cookies.split('; ').filter((each) => each && each.split('=')[0] !== pair.split('=')[0]);
      bridge.cookies = [...others, ...(/max-age=(0|-)|\b1970\b/i.test(text) ? [] : [pair])].join('; ');
      bridge.send({ type: 'cookie', text });
    },
  });
}
