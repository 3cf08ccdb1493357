import type { ExperimentDocument } from '../../experiments/experiment.ts';
import type { ExperimentLimits } from '../../experiments/job.ts';
import type { Manifest } from '../../experiments/manifest.ts';
import type { Keys } from '../../run/keys.ts';
import type { BenchRequest, Report } from './api.ts';

/** What reading a manifest needs. */
export interface ManifestContext {
  request: BenchRequest;
  keys: Keys;
  report: Report;
}

/** An experiment as its manifest states it. */
export interface Stated {
  document: ExperimentDocument;
  notes: string[];
  /** Such as “30 trials”. */
  size: string;
  /** A guess in dollars, or null if a price is unknown. */
  cost: number | null;
}

export function limitsOf({ max_cost: maxCost, max_calls: maxCalls, concurrency }: Manifest): ExperimentLimits {
  return { maxCost, maxCalls, concurrency };
}
