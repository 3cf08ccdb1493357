// How tabs share runs. "Running" means that some tab holds the run's lock; the browser frees it when that tab dies.
import type { Tabs, TabMessage } from '../run/tabs.ts';

const PREFIX = 'tabwright.run:';

export class BrowserTabs implements Tabs {
  readonly #channel = new BroadcastChannel('tabwright');

  exclusively(runId: string, task: () => Promise<void>): Promise<boolean> {
    return navigator.locks.request(PREFIX + runId, { ifAvailable: true }, async (lock) => {
      if (lock) await task();
      return lock !== null;
    });
  }

  async running(): Promise<Set<string>> {
    const { held = [] } = await navigator.locks.query();
    return new Set(held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : [])));
  }

  tell(message: TabMessage): void {
    this.#channel.postMessage(message);
  }

  listen(listener: (message: TabMessage) => void): () => void {
    const onMessage = ({ data }: MessageEvent<TabMessage>): void => {
      listener(data);
    };
    this.#channel.addEventListener('message', onMessage);
    return () => {
      this.#channel.removeEventListener('message', onMessage);
    };
  }
}
