import type { ReadContent } from '../run/contents.ts';
import type { RunEvent } from '../run/events.ts';
import type { Draft, Model } from '../run/model.ts';
import type { Runtime } from '../run/runtime.ts';
import type { ModelChoice } from '../run/settings.ts';
import type { Syntax } from '../run/syntax.ts';

/** Dollars that a request needs: to be worth making, to have room for any usual reply, and at the very most. */
export interface Needs {
  least: number;
  ample: number;
  most: number;
}

/** Everything outside the log that a step may use. */
export interface Environment {
  model(choice: ModelChoice): Promise<Model>;
  runtime: Runtime;
  syntax: Syntax;
  read: ReadContent;
  /** Stores an event in the middle of a step, for what must be on record even if the step never ends. */
  record(event: RunEvent): Promise<void>;
  /** Sets dollars aside from a cap that other runs share. Null if that cap is reached. */
  reserve?: (needs: Needs) => Promise<number | null>;
  /** Rejects when the signal fires. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
  onDraft(draft: Draft): void;
  signal: AbortSignal;
}

/** Enough to run a project's code. */
export type CodeEnvironment = Pick<Environment, 'runtime' | 'syntax' | 'read' | 'signal'>;
