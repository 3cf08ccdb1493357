import pLimit from 'p-limit';
import { ask, type SavedState, type SaveFailure } from '../../hosting/messages.ts';

/** Names the lock of the tab that saves, and the channel on which it tells the others. */
const SAVING = `tabwright.offline ${location.pathname.replace(/[^/]*$/, '')}`;
const AT_ONCE = 4;
/** Runs need room too. */
const SPARE_BYTES = 20e6;

type Files = SavedState['files'];

const bytesOf = (files: Files): number => files.reduce((sum, { bytes }) => sum + bytes, 0);
const urlsOf = (files: Files): string[] => files.map(({ url }) => url);

/** How much of one release is saved, and the saving of the rest. The cache is the only record, so tabs cannot disagree. */
export class OfflineCopy {
  isSaving = $state(false);
  failure = $state<SaveFailure | null>(null);
  #state = $state.raw<SavedState | null>(null);

  readonly #files = $derived(this.#state?.files ?? []);
  readonly #missing = $derived(this.#files.filter(({ isSaved }) => !isSaved));
  readonly totalBytes = $derived(bytesOf(this.#files));
  readonly missingBytes = $derived(bytesOf(this.#missing));
  readonly savedBytes = $derived(this.totalBytes - this.missingBytes);
  readonly isKnown = $derived(this.#state !== null);
  readonly isWhole = $derived(this.isKnown && this.#missing.length === 0);
  readonly wantsEverything = $derived(this.#state?.wantsEverything ?? false);

  readonly #channel = new BroadcastChannel(SAVING);
  readonly #lifetime = new AbortController();
  #attempt = new AbortController();

  constructor(
    private readonly worker: ServiceWorker,
    private readonly used: ReadonlySet<string>,
    private readonly lookForUpdate: () => Promise<unknown>,
  ) {
    const { signal } = this.#lifetime;
    const carryOn = (): void => void this.#carryOn().catch(() => undefined);
    // Another tab has saved the file that it names, or else changed the choice.
    const hear = ({ data }: MessageEvent<string | null>): void => (data === null ? carryOn() : this.#noteSaved(data));
    this.#channel.addEventListener('message', hear, { signal });
    addEventListener('online', carryOn, { signal });
    carryOn();
  }

  close(): void {
    this.#lifetime.abort();
    this.#attempt.abort();
  }

  async saveUsed(): Promise<void> {
    // What cannot be saved now is tried again when it is next used.
    await ask(this.worker, 'save', [...this.used])
      .then(() => this.#read())
      .catch(() => undefined);
  }

  async saveEverything(): Promise<void> {
    await this.#choose(true);
    await this.#saveMissing();
  }

  /** Frees the room of all that this tab has not used. */
  async saveOnlyUsed(): Promise<void> {
    this.#attempt.abort();
    this.failure = null;
    await this.#choose(false);
    await navigator.locks.request(SAVING, () => this.#remove(this.#files));
    this.#channel.postMessage(null);
  }

  async #read(): Promise<void> {
    this.#state = await ask(this.worker, 'state');
  }

  async #choose(wantsEverything: boolean): Promise<void> {
    await ask(this.worker, 'wantEverything', wantsEverything);
    await this.#read();
    this.#channel.postMessage(null);
  }

  async #remove(files: Files): Promise<void> {
    await ask(
      this.worker,
      'remove',
      urlsOf(files).filter((url) => !this.used.has(url)),
    );
    await this.#read();
  }

  /** Takes up what a reload, a lost connection or another tab left undone. */
  async #carryOn(): Promise<void> {
    await this.#read();
    if (this.isWhole || !this.wantsEverything) this.#attempt.abort();
    else await this.#saveMissing();
  }

  /** A tab waits its turn, and so carries on if the one that saves is closed. */
  async #saveMissing(): Promise<void> {
    if (this.isSaving || this.#lifetime.signal.aborted) return;
    const { signal } = (this.#attempt = new AbortController());
    [this.isSaving, this.failure] = [true, null];
    try {
      this.failure = await navigator.locks.request(SAVING, { signal }, () => this.#saveAlone(signal));
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.isSaving = false;
    }
    // The host may have a new release in place of this one.
    if (this.failure === 'no-download') this.lookForUpdate().catch(() => undefined);
  }

  async #saveAlone(signal: AbortSignal): Promise<SaveFailure | null> {
    await this.#read();
    if (!this.wantsEverything || this.isWhole) return null;
    const missing = this.#missing;
    const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
    const failure = quota - usage < this.missingBytes + SPARE_BYTES ? 'no-room' : await this.#download(missing, signal);
    if (failure === 'no-room') {
      await this.#remove(missing);
      await this.#choose(false);
    }
    return failure;
  }

  async #download(files: Files, signal: AbortSignal): Promise<SaveFailure | null> {
    const failures: SaveFailure[] = [];
    const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
    const all = pLimit(AT_ONCE).map(files, async (file) => {
      if (failures.length > 0 || signal.aborted) return;
      const failed = await ask(this.worker, 'save', [file.url]);
      if (failed) {
        failures.push(failed);
        return;
      }
      this.#noteSaved(file.url);
      this.#channel.postMessage(file.url);
    });
    await Promise.race([all, stopped]);
    await this.#read();
    if (signal.aborted) return null;
    return failures.includes('no-room') ? 'no-room' : (failures[0] ?? null);
  }

  #noteSaved(url: string): void {
    const files = this.#files.map((file) => (file.url === url ? { ...file, isSaved: true } : file));
    this.#state &&= { ...this.#state, files };
  }
}
