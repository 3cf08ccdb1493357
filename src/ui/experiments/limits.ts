import { z } from 'zod';
import { DEFAULT_LIMITS, experimentLimits, MAX_CONCURRENCY, type ExperimentLimits } from '../../experiments/job.ts';
import { RULES } from '../../run/limits.ts';
import { typedNumber } from '../app/stored.ts';

export type TypedExperimentLimits = Record<keyof ExperimentLimits, number | null>;

/** As a form's draft keeps them. */
export const storedLimits = z
  .object({ maxCost: typedNumber, maxCalls: typedNumber, concurrency: typedNumber })
  .catch(() => ({ ...DEFAULT_LIMITS }));

/** Throws a message that names the first bad one. */
export function readExperimentLimits(typed: TypedExperimentLimits): ExperimentLimits {
  const parsed = experimentLimits.safeParse(typed);
  if (parsed.success) return parsed.data;
  const rules = { ...RULES, concurrency: `Runs at once must be a whole number from 1 to ${MAX_CONCURRENCY}.` };
  throw new Error(rules[parsed.error.issues[0]?.path[0] as keyof ExperimentLimits]);
}
