import type { FileTree } from '../../../run/contents.ts';
import type { ProjectFiles } from '../../../run/runtime.ts';
import type { Written } from '../../../run/site.ts';
import { Profile } from '../../../runtimes/preview/preview.ts';

/** Each with the version of the project's own file that it lay over. */
type Files = Map<string, { content: Uint8Array | null; over: string | undefined }>;

/** What a previewed app has stored. It lasts until the page is reloaded. */
export class AppData {
  readonly profile = new Profile();
  #files: Files = new Map();

  /** Gives the files to start a server with, and what to call with all that this server has written. */
  forServer(files: ProjectFiles, tree: FileTree): { files: ProjectFiles; keep: (written: Written) => void } {
    // A file of the project that has changed since wins over what the app made of it.
    const earlier = [...this.#files].filter(([path, { over }]) => tree.get(path) === over);
    const all = new Map(files);
    for (const [path, { content }] of earlier)
      if (content === null) all.delete(path);
      else all.set(path, content);
    const keep = (written: Written): void => {
      this.#files = new Map(earlier);
      for (const [path, content] of written) this.#files.set(path, { content, over: tree.get(path) });
    };
    return { files: all, keep };
  }
}
