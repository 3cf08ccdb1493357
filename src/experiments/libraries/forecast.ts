// What an experiment may cost, before anything is known of how its models behave.
import { sum } from 'd3-array';
import type { Agent } from '../job.ts';
import { priceOf, unpricedAmong, type Guess } from '../pricing.ts';
import { countTrials, type Plan } from './plan.ts';

/** Guesses, in tokens. */
export const ASSUMED = {
  design: { input: 400_000, output: 30_000 },
  trial: { input: 100_000, output: 4000 },
  audit: { input: 60_000, output: 2000 },
};

export interface Forecast {
  designs: number;
  trials: number;
  /** At most, since only flawed solutions are audited and only audited libraries revised. */
  audits: number;
  revisions: number;
  retrials: number;
  /** In dollars, for the models whose price is known. */
  cost: number;
  unpriced: string[];
}

/** `problems` has the number in each task. */
export function forecast(plan: Omit<Plan, 'tasks' | 'prompts' | 'trialReplies'>, problems: number[]): Forecast {
  const { conditions, attempts, implementers, auditor } = plan;
  const designers = conditions.includes('designed') ? plan.designers : [];
  const designs = designers.length * problems.length * attempts;
  const trials = countTrials(plan, sum(problems));
  const audits = auditor
    ? countTrials({ ...plan, conditions: conditions.filter((each) => each !== 'no-library') }, sum(problems))
    : 0;
  const revised = plan.revises ? problems.filter((count) => count > 1) : [];
  const revisions = designers.length * revised.length * attempts;
  const retrials = designers.length * attempts * implementers.length * sum(revised, (count) => Math.floor(count / 2));

  const work: [agents: Agent[], runs: number, tokens: Guess][] = [
    [designers, designs + revisions, ASSUMED.design],
    [implementers, trials + retrials, ASSUMED.trial],
    [auditor ? [auditor] : [], audits, ASSUMED.audit],
  ];
  const cost = sum(work, ([agents, runs, tokens]) =>
    sum(agents, (each) => (priceOf(each, tokens) * runs) / agents.length),
  );
  const unpriced = unpricedAmong(work.flatMap(([agents]) => agents));
  return { designs, trials, audits, revisions, retrials, cost, unpriced };
}
