import type { StoredApp } from '../../../run/copies.ts';
import type { RunStore } from '../../../run/store.ts';
import type { IndexedDbCopies } from '../../../storage/copy-store.ts';
import { messageOf } from '../../../util/message-of.ts';

/** All of it is written at each change. */
export const MAX_APP_BYTES = 20e6;

export type AppContents = Omit<StoredApp, 'stamp'>;

/** Why the latest data would not outlast a reload. It `isClash` if the user has to choose between two tabs. */
export interface NotKept {
  message: string;
  isClash?: true;
}

export const NO_DATA: AppContents = { cookies: [], localStorage: [], files: [] };

const textOf = ({ cookies, localStorage, files }: AppContents): string =>
  JSON.stringify([cookies, localStorage, files.map(([path, { content, over }]) => [path, content?.length, over])]);

const sizeOf = (app: AppContents): number =>
  app.files.reduce((sum, [, { content }]) => sum + (content?.length ?? 0), textOf(app).length);

const isSame = (a: AppContents, b: AppContents): boolean =>
  textOf(a) === textOf(b) &&
  a.files.every(([, { content }], at) => {
    const other = b.files[at]?.[1].content;
    return content === other || content?.every((byte, index) => byte === other?.[index]);
  });

/** Where the data of one run's app is stored. A tab never writes unasked over what another has put there. */
export class AppShelf {
  /** As this tab last read or wrote it. */
  #known: StoredApp | null = null;

  constructor(
    private readonly run: string,
    private readonly stores: () => Promise<{ copies: IndexedDbCopies; runs: Pick<RunStore, 'row'> }>,
  ) {}

  /** Resolves to null if it is as this tab knows it already. */
  async read(): Promise<AppContents | null> {
    const before = this.#known?.stamp;
    this.#known = await (await this.stores()).copies.get(this.run, 'app');
    return this.#known?.stamp === before ? null : (this.#known ?? NO_DATA);
  }

  async write(app: AppContents): Promise<NotKept | null> {
    if (isSame(app, this.#known ?? NO_DATA)) return null;
    if (sizeOf(app) > MAX_APP_BYTES)
      return { message: `The app’s data is over ${MAX_APP_BYTES / 1e6} MB, so a reload will lose its latest changes.` };
    const stored = { ...app, stamp: crypto.randomUUID() };
    try {
      const { copies, runs } = await this.stores();
      if (!(await copies.replaceApp(this.run, this.#known?.stamp, stored)))
        return {
          message: 'Another tab has changed the app’s data, so changes here are not being kept.',
          isClash: true,
        };
      this.#known = stored;
      // A preview may outlive its run.
      if (!(await runs.row(this.run))) await this.clear();
      return null;
    } catch (error) {
      return {
        message: `The app’s data could not be stored, so a reload will lose its latest changes. ${messageOf(error)}`,
      };
    }
  }

  async clear(): Promise<void> {
    await (await this.stores()).copies.put(this.run, 'app', null);
    this.#known = null;
  }
}
