import type { CopyStore } from '../run/copies.ts';
import type { ExperimentStore } from '../run/experiment-store.ts';
import type { RunStore } from '../run/store.ts';

export interface EngineStores {
  runs: RunStore;
  experiments: ExperimentStore;
  copies: CopyStore;
  /** Asks that what is stored be kept, even when space runs short. */
  persist(): void;
}
