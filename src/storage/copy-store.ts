import { openDB, type IDBPDatabase } from 'idb';
import type { Copies, CopyStore, StoredApp } from '../run/copies.ts';

const STORE = 'copies';

/** A database of its own, since a folder's handle means nothing in a backup or on another machine. */
export class IndexedDbCopies implements CopyStore {
  #database: Promise<IDBPDatabase> | undefined;

  constructor(private readonly name = 'tabwright-copies') {}

  #open(): Promise<IDBPDatabase> {
    return (this.#database ??= openDB(this.name, 1, { upgrade: (empty) => void empty.createObjectStore(STORE) }));
  }

  async get<Name extends keyof Copies>(run: string, name: Name): Promise<Copies[Name] | null> {
    return ((await (await this.#open()).get(STORE, [run, name])) as Copies[Name] | undefined) ?? null;
  }

  async put<Name extends keyof Copies>(run: string, name: Name, value: Copies[Name] | null): Promise<void> {
    const database = await this.#open();
    await (value === null ? database.delete(STORE, [run, name]) : database.put(STORE, value, [run, name]));
  }

  /** Resolves to false, and stores nothing, unless what is there has this stamp. */
  async replaceApp(run: string, stamp: string | undefined, app: StoredApp): Promise<boolean> {
    const { store, done } = (await this.#open()).transaction(STORE, 'readwrite');
    const replace = async (): Promise<boolean> => {
      const isAsKnown = ((await store.get([run, 'app'])) as StoredApp | undefined)?.stamp === stamp;
      if (isAsKnown) await store.put(app, [run, 'app']);
      return isAsKnown;
    };
    return (await Promise.all([replace(), done]))[0];
  }
}
