// What a benchmark may cost, before anything is known of how its models behave.
import { sum } from 'd3-array';
import { priceOf, unpricedAmong } from '../pricing.ts';
import { METHODS } from './methods.ts';
import { countRuns, type BenchmarkPlan } from './plan.ts';

/** Guesses, in tokens. A spec's is about what the paper's L2MAC runs took. */
export const ASSUMED = {
  spec: { input: 375_000, output: 40_000 },
  problem: { input: 15_000, output: 1500 },
  judging: { input: 150_000, output: 5000 },
};

export interface Forecast {
  runs: number;
  judgings: number;
  /** In dollars, for the models whose price is known. */
  cost: number;
  unpriced: string[];
}

export function forecastBenchmark(plan: BenchmarkPlan): Forecast {
  const { tasks, problems, methods, models, seeds, judge } = plan;
  const weight = sum(methods, (method) => METHODS[method].weight);
  // A problem is too small for any method to need much less than another.
  const samples = sum(methods, (method) => METHODS[method].samples);
  const building = sum(
    models,
    (model) =>
      tasks.length * weight * priceOf(model, ASSUMED.spec) +
      problems.length * samples * priceOf(model, ASSUMED.problem),
  );
  const judgings = judge ? tasks.length * methods.length * models.length * seeds : 0;
  const agents = [...models, ...(judge && judgings > 0 ? [judge] : [])];
  return {
    runs: countRuns(plan),
    judgings,
    cost: seeds * building + (judge ? judgings * priceOf(judge, ASSUMED.judging) : 0),
    unpriced: unpricedAmong(agents),
  };
}
