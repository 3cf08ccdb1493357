import { IndexedDbCopies } from './copy-store.ts';
import { openDatabase, type Database } from './database.ts';
import { IndexedDbExperiments } from './experiment-store.ts';
import { IndexedDbStore } from './indexed-db-store.ts';
import { LibraryStore } from './library-store.ts';
import { BrowserTabs } from './tabs.ts';

/** All that is needed to look at what is stored. It loads in a fraction of the engine's time. */
export class Stores {
  readonly tabs = new BrowserTabs();
  readonly copies = new IndexedDbCopies();
  readonly runs: IndexedDbStore;
  readonly experiments: IndexedDbExperiments;
  readonly libraries: LibraryStore;

  private constructor(database: Database) {
    this.runs = new IndexedDbStore(database);
    this.experiments = new IndexedDbExperiments(database);
    this.libraries = new LibraryStore(database);
  }

  static async open(): Promise<Stores> {
    return new Stores(await openDatabase());
  }

  /** Without this a browser that is short of space may evict what is stored. */
  persist(): void {
    void navigator.storage.persist();
  }
}
