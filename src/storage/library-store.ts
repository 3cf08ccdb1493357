import { committed, type Database } from './database.ts';

/** The libraries that the user has brought, each with the problems written for it. */
export class LibraryStore {
  constructor(private readonly database: Database) {}

  save(library: { id: string }): Promise<void> {
    const transaction = this.database.transaction('libraries', 'readwrite', { durability: 'strict' });
    return committed(transaction, transaction.store.put(library));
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
