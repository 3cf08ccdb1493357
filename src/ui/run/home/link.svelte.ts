// The run's linked folder, as the Run screen shows it.
import { createContext } from 'svelte';
import { on } from 'svelte/events';
import type { LinkedFolder, LinkView } from '../../../engine/home/linked-folder.ts';
import { sleep } from '../../../util/sleep.ts';
import { loadEngine } from '../../app/lazy.ts';
import type { RunView } from '../run-view.svelte.ts';

/** A large folder is looked at less often. */
const POLL = { leastMs: 2000, idleShare: 10 };

const { showDirectoryPicker } = globalThis as {
  showDirectoryPicker?: (options: object) => Promise<FileSystemDirectoryHandle>;
};

/** Undefined where the browser has no such thing. It resolves to null if the user cancels. */
export const pickFolder =
  showDirectoryPicker &&
  ((): Promise<FileSystemDirectoryHandle | null> =>
    showDirectoryPicker({ id: 'project', mode: 'readwrite' }).catch((error: unknown) =>
      error instanceof DOMException && error.name === 'AbortError' ? null : Promise.reject(error as Error),
    ));

export class LinkState {
  folder = $state.raw<LinkedFolder | null>(null);
  view = $state.raw<LinkView | null>(null);

  /** Looks for outside edits until the returned function is called. */
  follow({ session, isStored, received, experiment }: RunView): () => void {
    const leaving = new AbortController();
    const { signal } = leaving;
    const watch = async (): Promise<void> => {
      const folder = (this.folder = (await loadEngine()).folderOf(session));
      signal.throwIfAborted();
      this.view = folder.view;
      signal.addEventListener(
        'abort',
        folder.subscribe(() => (this.view = folder.view)),
      );
      on(window, 'focus', () => void folder.sync(), { signal });
      for (;;) {
        const began = performance.now();
        if (!document.hidden) await folder.sync();
        await sleep(Math.max(POLL.leastMs, (performance.now() - began) * POLL.idleShare), signal);
      }
    };
    // It ends by being aborted.
    if (isStored && !received && !experiment) watch().catch(() => undefined);
    return () => leaving.abort();
  }
}

export const [getLink, setLink] = createContext<LinkState>();
