// What the experiment runner knows of an experiment: a list of jobs, each of which is at most one run.
import { z } from 'zod';
import type { Contents } from '../run/contents.ts';
import { hashOf } from '../run/hash.ts';
import type { RunEvent } from '../run/events.ts';
import { totals } from '../run/messages.ts';
import type { InstructionDraft } from '../run/program.ts';
import { modelChoice, type ModelChoice, type RunSettings } from '../run/settings.ts';
import type { RunState } from '../run/state.ts';
import type { Tree } from './tree.ts';

export interface RunStart {
  title: string;
  spec: string;
  settings: RunSettings;
  /** Without one, the model plans. */
  program?: InstructionDraft[];
  /** Without them, it starts as any new project of its kind does. */
  files?: Tree;
  /** Those of the files that the experiment does not hold yet. */
  contents?: Contents;
}

export const jobResult = z.object({
  job: z.string(),
  finishedAt: z.number(),
  /** The time since the job was last started or resumed. */
  seconds: z.number(),
  /** Null for a job that needed no run. */
  spent: totals.nullable(),
  outcome: z.unknown(),
});
export type JobResult = z.infer<typeof jobResult>;

/** What a job may know of those that it needs. */
export interface Earlier {
  results: ReadonlyMap<string, JobResult>;
  events(job: string): Promise<RunEvent[]>;
}

export interface Job {
  id: string;
  model: ModelChoice;
  /** Jobs that need each other have the same number, and so fall in the same shard. */
  share: number;
  /** These come earlier in the list. */
  needs: string[];
  /** The run to make, or the outcome if none is needed. */
  begin(earlier: Earlier): Promise<{ run: RunStart } | { outcome: unknown }>;
  /** Judges the ended run. A rejection is never the model's fault, and leaves the job without a result. */
  conclude(state: RunState, earlier: Earlier): Promise<unknown>;
}

function withSortedKeys(_key: string, value: unknown): unknown {
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isRecord ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** Stored experiments find their results by these, so what goes into an id may never change. */
export function jobId(...whatAffectsIt: unknown[]): string {
  return hashOf(JSON.stringify(whatAffectsIt, withSortedKeys)).slice(0, 16);
}

export const agent = z.object({ label: z.string(), choice: modelChoice });
export type Agent = z.infer<typeof agent>;

/** An endpoint's address and price may change between one start and the next, and the model stays the same. */
export function identityOf({ label, choice: { provider, model, window, effort } }: Agent): string {
  return JSON.stringify([label, provider, model, window, effort]);
}

export function repeatedIn(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.size === seen.add(name).size);
}

export const MAX_CONCURRENCY = 32;

/** They change what an experiment may spend, and not what it finds. */
export const experimentLimits = z.object({
  maxCost: z.number().nonnegative().nullable(),
  /** For calls whose cost is unknown. */
  maxCalls: z.int().nonnegative().nullable(),
  concurrency: z.int().min(1).max(MAX_CONCURRENCY),
});
export type ExperimentLimits = z.infer<typeof experimentLimits>;

export const DEFAULT_LIMITS: ExperimentLimits = { maxCost: 20, maxCalls: 5000, concurrency: 4 };
