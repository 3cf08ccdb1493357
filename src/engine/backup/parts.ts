import type { ExperimentStore } from '../../run/experiment-store.ts';
import type { RunStore } from '../../run/store.ts';
import type { Tabs } from '../../run/tabs.ts';

/** All that a browser holds, apart from its settings and keys. */
export interface AllStores {
  runs: RunStore;
  experiments: ExperimentStore;
  libraries: { all(): Promise<unknown[]>; save(library: { id: string }): Promise<void> };
  tabs: Tabs;
}

export type OnProgress = (done: number, total: number) => void;
