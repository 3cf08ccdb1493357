import pLimit from 'p-limit';
import type { Counts } from '../../engine/backup/restore.ts';
import { readSettings, writeSettings } from '../../storage/settings.ts';
import { NOT_DOWNLOADED } from '../../util/app-files.ts';
import { messageOf } from '../../util/message-of.ts';
import { plural } from '../../util/plural.ts';
import { loadStores } from '../app/lazy.ts';
import { download } from '../parts/download.ts';
import type { Answer, Jobs } from './backup.worker.ts';

/** Carries the outcome over the reload that puts restored settings to use. */
const OUTCOME_NAME = 'tabwright.restored';

interface Outcome {
  text: string;
  problems: string[];
  lacksSecrets?: boolean;
}

export function describeCounts({ run, experiment, library }: Counts): string {
  const others = [
    ...(experiment > 0 ? [plural(experiment, 'experiment')] : []),
    ...(library > 0 ? [library === 1 ? '1 library' : `${library} libraries`] : []),
  ];
  return new Intl.ListFormat('en-GB').format([plural(run, 'run'), ...others]);
}

/** A backup or an import that is under way. It goes on while the user looks elsewhere. */
class Transfer {
  progress = $state.raw<{ doing: string; done: number; total: number } | null>(null);
  /** Backups that wait for the user to say whose they are. */
  waiting = $state.raw<{ files: File[]; counts: Counts } | null>(null);
  outcome = $state.raw(JSON.parse(sessionStorage.getItem(OUTCOME_NAME) ?? 'null') as Outcome | null);

  readonly #queue = pLimit(1);

  constructor() {
    sessionStorage.removeItem(OUTCOME_NAME);
    addEventListener('beforeunload', (event) => this.progress && event.preventDefault());
  }

  async backUp(keepsSecrets = false): Promise<void> {
    if (this.#queue.activeCount + this.#queue.pendingCount > 0) return;
    await this.#inTurn('Backing up', async () => {
      const { zip, index, lacksSecrets } = await this.#inWorker('backUp', readSettings(), keepsSecrets);
      download(`tabwright-backup-${new Date().toISOString().slice(0, 10)}.zip`, zip);
      const { runs, experiments, libraries } = index;
      const counts = { run: runs.length, experiment: experiments.length, library: libraries.length };
      this.outcome = {
        text: `Backed up ${describeCounts(counts)}, with your settings and without your keys.`,
        problems: index.lacks,
        lacksSecrets,
      };
    });
  }

  async open(files: File[]): Promise<void> {
    await this.#inTurn('Reading', async () => {
      const counts = await this.#inWorker('count', files);
      if (counts) this.waiting = { files, counts };
      else await this.#restore(files, false, false);
    });
  }

  async restore(isOwn: boolean, withSettings: boolean): Promise<void> {
    if (!this.waiting) return;
    const { files } = this.waiting;
    let needsReload = false as boolean;
    await this.#inTurn('Restoring', async () => void (needsReload = await this.#restore(files, isOwn, withSettings)));
    if (!needsReload) return;
    // Each screen read its settings once. A reload would stop what is running, though.
    if ((await (await loadStores()).tabs.running()).size > 0) {
      this.outcome &&= { ...this.outcome, text: `${this.outcome.text} Reload the page to use the restored settings.` };
      return;
    }
    sessionStorage.setItem(OUTCOME_NAME, JSON.stringify(this.outcome));
    // A form stores its draft as the page goes, which would undo the restored one.
    const settings = readSettings();
    addEventListener('pagehide', () => writeSettings(settings));
    location.reload();
  }

  /** Resolves to whether settings changed. */
  async #restore(files: File[], isOwn: boolean, withSettings: boolean): Promise<boolean> {
    (await loadStores()).persist();
    const { added, known, failures, settings } = await this.#inWorker('restore', files, isOwn);
    const leftOut = known > 0 ? ` Left out ${known} that you already have.` : '';
    this.outcome = {
      text: `${isOwn ? 'Restored' : 'Imported'} ${describeCounts(added)}.${leftOut}`,
      problems: failures,
    };
    return withSettings && writeSettings(settings);
  }

  /** A file that is dropped during other work waits for it. */
  #inTurn(doing: string, work: () => Promise<void>): Promise<void> {
    return this.#queue(async () => {
      [this.progress, this.outcome] = [{ doing, done: 0, total: 0 }, null];
      try {
        await work();
      } catch (error) {
        this.outcome = { text: '', problems: [messageOf(error)] };
      } finally {
        this.progress = null;
      }
    });
  }

  #inWorker<Name extends keyof Jobs>(
    name: Name,
    ...given: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const worker = new Worker(new URL('./backup.worker.ts', import.meta.url), { type: 'module' });
    return new Promise<Awaited<ReturnType<Jobs[Name]>>>((resolve, reject) => {
      worker.onerror = () => reject(new Error(NOT_DOWNLOADED));
      worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        if ('failure' in data) reject(new Error(data.failure));
        else if ('value' in data) resolve(data.value as Awaited<ReturnType<Jobs[Name]>>);
        else this.progress &&= { ...this.progress, done: data.progress[0], total: data.progress[1] };
      };
      worker.postMessage([name, ...given]);
    }).finally(() => worker.terminate());
  }
}

export const transfer = new Transfer();
