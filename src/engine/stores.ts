import type { ExperimentStore } from '../run/experiment-store.ts';
import type { RunStore } from '../run/store.ts';

export interface EngineStores {
  runs: RunStore;
  experiments: ExperimentStore;
  /** Asks that what is stored be kept, even when space runs short. */
  persist(): void;
}
