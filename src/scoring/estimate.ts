// The mean score over tasks, and how far a rerun of the same tasks might move it.
import { group, mean, sum, variance } from 'd3-array';
import jStat from 'jstat';
import { plural } from '../util/plural.ts';

export interface Observation {
  task: string;
  /** One designed library, or one repeat of a baseline. */
  replicate: string;
  implementer: string;
  problem: string;
  /** Null while the trial has no result. */
  value: number | null;
}

export interface Interval {
  low: number;
  high: number;
  standardError: number;
  /** Null when the replicates do not vary at all. */
  degreesOfFreedom: number | null;
}

export type Estimate = { mean: number | null } & ({ interval: Interval } | { interval: null; whyNone: string });

const split = (all: readonly Observation[], key: keyof Observation): Observation[][] => [
  ...group(all, (observation) => observation[key]).values(),
];

/** NaN for a replicate with no result yet, which `mean` leaves out. */
const replicateMeans = (observations: readonly Observation[]): number[] =>
  split(observations, 'replicate').map((trials) => mean(trials, ({ value }) => value) ?? NaN);

/** Trials are averaged within a replicate, replicates within a task, and tasks equally. */
export function meanOverTasks(observations: readonly Observation[]): number | null {
  return mean(split(observations, 'task'), (task) => mean(replicateMeans(task))) ?? null;
}

function whyNoInterval(observations: readonly Observation[]): string | null {
  const missing = observations.filter(({ value }) => value === null).length;
  if (missing > 0) return `${plural(missing, 'trial')} with no result`;
  const tasks = split(observations, 'task').map((task) => split(task, 'replicate'));
  const counts = new Set(tasks.map((replicates) => replicates.length));
  if (counts.size > 1) return 'the tasks have different numbers of attempts';
  if (counts.size === 0 || counts.has(1)) return 'it takes two attempts or more';
  const coverageOf = (trials: Observation[]): string =>
    JSON.stringify(trials.map(({ implementer, problem }) => JSON.stringify([implementer, problem])).sort());
  return tasks.some((replicates) => new Set(replicates.map(coverageOf)).size > 1)
    ? 'the attempts cover different trials'
    : null;
}

/** With a 95% interval. A baseline's repeats are independent for each implementer, where a designed library is shared. */
export function estimate(observations: readonly Observation[], isBaseline: boolean): Estimate {
  const average = meanOverTasks(observations);
  const whyNone = whyNoInterval(observations);
  if (whyNone !== null || average === null) return { mean: average, interval: null, whyNone: whyNone ?? '' };

  const tasks = split(observations, 'task');
  const parts = tasks.flatMap((task) => {
    const strata = isBaseline ? split(task, 'implementer') : [task];
    return strata.map(replicateMeans).map((means) => ({
      variance: (variance(means) ?? 0) / (tasks.length ** 2 * strata.length ** 2 * means.length),
      freedom: means.length - 1,
    }));
  });
  const total = sum(parts, (part) => part.variance);
  const degreesOfFreedom = total > 1e-24 ? total ** 2 / sum(parts, (part) => part.variance ** 2 / part.freedom) : null;
  const standardError = Math.sqrt(total);
  const margin = degreesOfFreedom === null ? 0 : standardError * jStat.studentt.inv(0.975, degreesOfFreedom);
  return {
    mean: average,
    interval: { low: average - margin, high: average + margin, standardError, degreesOfFreedom },
  };
}
