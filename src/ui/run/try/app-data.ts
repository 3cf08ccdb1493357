import pLimit from 'p-limit';
import type { FileTree } from '../../../run/contents.ts';
import type { ProjectFiles } from '../../../run/runtime.ts';
import type { Written } from '../../../run/site.ts';
import { Profile } from '../../../runtimes/preview/preview.ts';
import { NO_DATA, type AppContents, type AppShelf, type NotKept } from './app-shelf.ts';

/** What a previewed app has stored. With a shelf it outlasts a reload. */
export class AppData {
  profile = this.#profileOf(NO_DATA);
  onSaved?: (notKept: NotKept | null) => void;
  /** A path may be there once for each version of the project's own file, since the timeline can show any. */
  #files = NO_DATA.files;
  #notKept: NotKept | null = null;
  readonly #inTurn = pLimit(1);

  constructor(private readonly shelf: AppShelf | null) {}

  /** Takes up what an earlier page or another tab has stored, unless this tab has changes that are nowhere else. */
  load(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#notKept) this.onSaved?.(this.#notKept);
      else await this.#read();
    });
  }

  /** Ends a clash between two tabs in favour of one. */
  resolve(keep: 'this-tab' | 'other-tab'): Promise<void> {
    return this.#inTurn(async () => {
      await (keep === 'this-tab' ? this.shelf?.read() : this.#read());
      await this.#write();
    });
  }

  clear(): Promise<void> {
    return this.#inTurn(async () => {
      await this.shelf?.clear();
      this.#become(NO_DATA);
      await this.#write();
    });
  }

  /** If the shelf cannot take it, the copy still has it all, and says so when it is loaded. */
  async copyTo(shelf: AppShelf): Promise<AppData> {
    const copy = new AppData(shelf);
    copy.#become(this.#contents);
    await copy.#save();
    return copy;
  }

  /** Gives the files to start a server with, and what to call with all that this server has written. */
  forServer(files: ProjectFiles, tree: FileTree): { files: ProjectFiles; keep: (written: Written) => Promise<void> } {
    // A file of the project that has changed since wins over what the app made of it.
    const applies = ([path, { over }]: AppContents['files'][number]): boolean => tree.get(path) === over;
    const earlier = this.#files;
    const all = new Map(files);
    for (const [path, { content }] of earlier.filter(applies))
      if (content === null) all.delete(path);
      else all.set(path, content);
    const { profile } = this;
    const keep = async (written: Written): Promise<void> => {
      // This server began with data that has been replaced since.
      if (profile !== this.profile) return;
      const own = new Map(earlier.filter(applies));
      for (const [path, content] of written) own.set(path, { content, over: tree.get(path) });
      this.#files = [...earlier.filter((entry) => !applies(entry)), ...own].sort(([a], [b]) => a.localeCompare(b));
      await this.#save();
    };
    return { files: all, keep };
  }

  get #contents(): AppContents {
    const { cookies, storage } = this.profile;
    return { cookies: cookies.entries, localStorage: storage.localStorage, files: this.#files };
  }

  #profileOf(app: AppContents): Profile {
    return new Profile(app, () => void this.#save());
  }

  #become(app: AppContents): void {
    [this.profile, this.#files] = [this.#profileOf(app), app.files];
  }

  async #read(): Promise<void> {
    const stored = await this.shelf?.read();
    if (stored) this.#become(stored);
  }

  #save(): Promise<void> {
    return this.#inTurn(() => this.#write());
  }

  async #write(): Promise<void> {
    this.#notKept = (await this.shelf?.write(this.#contents)) ?? null;
    this.onSaved?.(this.#notKept);
  }
}
