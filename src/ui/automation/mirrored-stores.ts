// The command's browser keeps nothing, so whatever an experiment stores is also sent to the command's folder.
import type { Commit } from '../../run/events.ts';
import { placeOf } from '../../run/experiment-store.ts';
import type { RunSummary } from '../../run/report.ts';
import type { RunRow } from '../../run/store.ts';
import { contentFiles, resultsFile, runFile } from '../../sharing/experiment-file.ts';
import { IndexedDbExperiments } from '../../storage/experiment-store.ts';
import { IndexedDbStore } from '../../storage/indexed-db-store.ts';
import { report } from './transport.ts';

function mirror(id: string, { events, contents = new Map() }: Commit): void {
  report({ files: contentFiles(contents), appended: [runFile(placeOf(id)?.job ?? '', events)] });
}

export class MirroredRuns extends IndexedDbStore {
  override async create(row: RunRow, commit: Commit): Promise<void> {
    await super.create(row, commit);
    mirror(row.id, commit);
  }

  override async append(id: string, from: number, commit: Commit, summary: RunSummary): Promise<void> {
    await super.append(id, from, commit, summary);
    mirror(id, commit);
  }
}

export class MirroredExperiments extends IndexedDbExperiments {
  override async addResult(id: string, result: { job: string }): Promise<void> {
    await super.addResult(id, result);
    report({ appended: [resultsFile([result])] });
  }
}
