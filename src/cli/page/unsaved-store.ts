import type { Commit } from '../../run/events.ts';
import { placeOf } from '../../run/experiment-store.ts';
import type { RunStore } from '../../run/store.ts';

/**
 * The command's database lies in the browser's memory and ends with it. A build's files are in the page already, so
 * storing them would only make a second copy of a large project. An experiment's are shared with its other store.
 */
export function withoutSavingFiles(store: RunStore): RunStore {
  const contents = new Map<string, string>();
  function kept(id: string, commit: Commit): Commit {
    if (placeOf(id)) return commit;
    for (const [hash, text] of commit.contents ?? []) contents.set(hash, text);
    return { events: commit.events };
  }
  return {
    create: (row, commit) => store.create(row, kept(row.id, commit)),
    append: (id, from, commit, summary) => store.append(id, from, kept(id, commit), summary),
    content: async (id, hash) => contents.get(hash) ?? store.content(id, hash),
    row: (id) => store.row(id),
    rows: () => store.rows(),
    events: (id, from) => store.events(id, from),
    amend: (id, changes) => store.amend(id, changes),
    delete: (id) => store.delete(id),
  };
}
