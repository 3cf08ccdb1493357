// What work may cost, before anything is known of how its models behave.
import { costOf } from '../run/cost.ts';
import type { Agent } from './job.ts';

export interface Guess {
  input: number;
  output: number;
}

/** In dollars, with half of the input read from a cache. Nothing for a model whose price is unknown. */
export function priceOf({ choice }: Agent, tokens: Guess): number {
  return costOf({ ...tokens, cacheRead: tokens.input / 2, cacheWrite: 0 }, choice.price) ?? 0;
}

export function unpricedAmong(agents: readonly Agent[]): string[] {
  return [...new Set(agents.flatMap(({ choice, label }) => (choice.price ? [] : label)))];
}
