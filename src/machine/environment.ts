import type { ReadContent } from '../run/contents.ts';
import type { Draft, Model } from '../run/model.ts';
import type { Runtime } from '../run/runtime.ts';
import type { ModelChoice } from '../run/settings.ts';

/** Everything outside the log that a step may use. */
export interface Environment {
  model(choice: ModelChoice): Promise<Model>;
  runtime: Runtime;
  read: ReadContent;
  /** Rejects when the signal fires. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
  onDraft(draft: Draft): void;
  signal: AbortSignal;
}

/** Enough to run a project's code. */
export type CodeEnvironment = Pick<Environment, 'runtime' | 'read' | 'signal'>;
