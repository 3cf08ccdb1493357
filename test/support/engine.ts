// The whole engine, in this process.
import 'fake-indexeddb/auto';
import { randomUUID } from 'node:crypto';
import { Engine } from '../../src/engine/engine.ts';
import type { ConfinedRuntime, Confinement } from '../../src/run/confinement.ts';
import type { CopyStore } from '../../src/run/copies.ts';
import type { Runtime } from '../../src/run/runtime.ts';
import type { TabMessage, Tabs } from '../../src/run/tabs.ts';
import { openDatabase } from '../../src/storage/database.ts';
import { IndexedDbExperiments } from '../../src/storage/experiment-store.ts';
import { IndexedDbStore } from '../../src/storage/indexed-db-store.ts';
import { LibraryStore } from '../../src/storage/library-store.ts';
import { MemoryKeys } from '../../src/storage/memory-keys.ts';
import { measurer } from './measurer.ts';
import { syntax } from './syntax.ts';
import { toyRuntime } from './toy-runtime.ts';

/** Each call of the result opens a tab of the same browser. */
export function tabOpener(): () => Tabs {
  const held = new Set<string>();
  const listeners = new Map<(message: TabMessage) => void, Tabs>();
  return () => ({
    async exclusively(id, task) {
      if (held.has(id)) return false;
      held.add(id);
      await task().finally(() => held.delete(id));
      return true;
    },
    running: () => Promise.resolve(new Set(held)),
    tell(message) {
      for (const [listener, tab] of listeners) if (tab !== this) listener(message);
    },
    listen(listener) {
      listeners.set(listener, this);
      return () => listeners.delete(listener);
    },
  });
}

export interface EngineOptions {
  runtime?: (confinement?: Confinement) => Runtime;
  database?: string;
}

const librariesOf = new WeakMap<object, LibraryStore>();

export const allStoresOf = ({ stores }: Engine) => ({
  ...stores,
  libraries: librariesOf.get(stores)!,
  tabs: tabOpener()(),
});

/** A stand-in for a folder's handle cannot be cloned into a database. */
function memoryCopies(): CopyStore {
  const kept = new Map();
  return {
    get: async (run, name) => kept.get(`${run} ${name}`) ?? null,
    put: async (run, name, value) => void kept.set(`${run} ${name}`, value),
  };
}

export async function newEngine({ runtime = toyRuntime, database = randomUUID() }: EngineOptions = {}) {
  const opened = await openDatabase(database);
  const get = async (confinement?: Confinement) => ({
    ...(runtime(confinement) as ConfinedRuntime),
    warm: () => Promise.resolve(),
    serve: () => Promise.resolve(null),
  });
  const stores = {
    runs: new IndexedDbStore(opened),
    experiments: new IndexedDbExperiments(opened),
    copies: memoryCopies(),
    persist: () => undefined,
  };
  librariesOf.set(stores, new LibraryStore(opened));
  return new Engine({
    stores,
    runtimes: {
      get: () => get(),
      confined: (_, confinement) => get(confinement),
      inTurn: (job) => job(),
      fallback: null,
    },
    syntax,
    keys: new MemoryKeys(),
    openTabs: tabOpener(),
    measure: (files, language) => measurer.measure(files, language),
  });
}
