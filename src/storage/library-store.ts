import { committed, type Database } from './database.ts';

/** The libraries that the user has brought, each with the problems written for it. */
export class LibraryStore {
  constructor(private readonly database: Database) {}

  save(library: { id: string }): Promise<void> {
    const transaction = this.database.transaction('libraries', 'readwrite', { durability: 'strict' });
    return committed(transaction, transaction.store.put(library));
  }

  /** Changes what is stored now, so that another tab's changes stay. One that was deleted stays deleted. */
  update(id: string, change: (stored: unknown) => { id: string }): Promise<void> {
    const transaction = this.database.transaction('libraries', 'readwrite', { durability: 'strict' });
    const { store } = transaction;
    return committed(
      transaction,
      store.get(id).then((stored) => stored && store.put(change(stored))),
    );
  }

  get(id: string): Promise<unknown> {
    return this.database.get('libraries', id);
  }

  all(): Promise<unknown[]> {
    return this.database.getAll('libraries');
  }

  delete(id: string): Promise<void> {
    return this.database.delete('libraries', id);
  }
}
