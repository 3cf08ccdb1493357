import { MAX_SECONDS, runSettings, type RunSettings } from './settings.ts';

type Limit = 'maxCost' | 'maxCalls' | 'maxInstructions' | 'checkSeconds' | 'stallSeconds';
export type TypedLimits = Record<Limit, number | null>;

export const RULES: Record<Limit, string> = {
  maxCost: 'The spending cap must be an amount such as 5 or 2.50, or empty for no cap.',
  maxCalls: 'The call limit must be a whole number, or empty for no limit.',
  maxInstructions: 'The number of steps must be a whole number from 1, or empty for no limit.',
  checkSeconds: `The time limit for a check must be between 1 and ${MAX_SECONDS} seconds.`,
  stallSeconds: `The stall limit must be between 1 and ${MAX_SECONDS} seconds.`,
};

const limits = runSettings.pick({
  maxCost: true,
  maxCalls: true,
  maxInstructions: true,
  checkSeconds: true,
  stallSeconds: true,
});

/** Takes the limits out of a form or a run's settings. Throws a message that names the first bad one. */
export function readLimits(typed: TypedLimits): Pick<RunSettings, Limit> {
  const parsed = limits.safeParse(typed);
  if (!parsed.success) throw new Error(RULES[parsed.error.issues[0]?.path[0] as Limit]);
  return parsed.data;
}
