import { openDatabase, type Database } from '../../storage/database.ts';
import { IndexedDbExperiments } from '../../storage/experiment-store.ts';
import { IndexedDbStore } from '../../storage/indexed-db-store.ts';
import { LibraryStore } from '../../storage/library-store.ts';
import { BrowserTabs } from '../../storage/tabs.ts';

/** All that is needed to look at what is stored. It loads in a fraction of the engine's time. */
export class Stores {
  readonly tabs = new BrowserTabs();
  readonly runs: IndexedDbStore;
  readonly experiments: IndexedDbExperiments;
  readonly libraries: LibraryStore;

  private constructor(readonly database: Database) {
    this.runs = new IndexedDbStore(database);
    this.experiments = new IndexedDbExperiments(database);
    this.libraries = new LibraryStore(database);
  }

  static async open(): Promise<Stores> {
    return new Stores(await openDatabase());
  }
}
