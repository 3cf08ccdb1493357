import type { Draft } from './model.ts';

/** What the driving tab is doing now. It is shown, and never stored. */
export interface Live {
  step: 'asking' | 'summarising' | 'waiting' | 'checking' | 'proving' | 'working';
  draft: Draft | null;
  /** When a retry will start, in milliseconds since the epoch. */
  retryAt: number | null;
}

export type TabMessage = { runId: string } & ({ type: 'changed' } | { type: 'live'; live: Live | null });

export interface Tabs {
  /** Runs the task while holding the run's lock. Resolves to false at once if another holds it. */
  exclusively(runId: string, task: () => Promise<void>): Promise<boolean>;
  running(): Promise<Set<string>>;
  /** Reaches every other tab. */
  tell(message: TabMessage): void;
  listen(listener: (message: TabMessage) => void): () => void;
}
