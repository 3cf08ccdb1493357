// The command's browser keeps nothing, so whatever an experiment stores is also sent to the command's folder.
import type { Commit } from '../../run/events.ts';
import { placeOf } from '../../run/experiment-store.ts';
import { contentFiles, resultsFile, runFile } from '../../sharing/experiment-file.ts';
import type { LedgerStores } from '../experiments/ledger.ts';
import type { Report } from './api.ts';

export function mirrored({ runs, experiments }: LedgerStores, report: Report): LedgerStores {
  const mirror = (id: string, { events, contents = new Map() }: Commit): void =>
    report({ files: contentFiles(contents), appended: [runFile(placeOf(id)?.job ?? '', events)] });
  return {
    runs: {
      create: (row, commit) => runs.create(row, commit).then(() => mirror(row.id, commit)),
      append: (id, from, commit, summary) => runs.append(id, from, commit, summary).then(() => mirror(id, commit)),
      events: (id, from) => runs.events(id, from),
      content: (id, hash) => runs.content(id, hash),
    },
    experiments: {
      record: (id) => experiments.record(id),
      addResult: (id, result) =>
        experiments.addResult(id, result).then(() => report({ appended: [resultsFile([result])] })),
    },
  };
}
