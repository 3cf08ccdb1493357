import { group, mean } from 'd3-array';
import { estimate, meanOverTasks, type Estimate, type Observation } from '../../scoring/estimate.ts';
import { CONDITION_NAMES, type Condition } from '../libraries/plan.ts';
import { isIncomplete, passRateIn, scoreIn, type LdbResult, type LibraryRow, type TrialRow } from './ldb-result.ts';

/** What is ranked: one designer's libraries, or a baseline. */
export interface Contender {
  name: string;
  condition: Condition;
}

export interface Entry extends Contender {
  /** Set when implementers are ranked apart. */
  implementer: string | null;
  trials: TrialRow[];
  missing: number;
  /** Those that count as 0 by the public benchmark's rule. */
  incomplete: number;
  score: Estimate;
  passRate: number | null;
  simplicity: number | null;
  /** In dollars. Null unless every one is known. */
  costPerProblem: number | null;
  designCost: number | null;
}

export function contenderOf({ type, is_mine, designer, author }: LibraryRow): Contender {
  if (type !== 'authored') {
    const condition = type === 'no-library' ? type : is_mine ? 'mine' : 'production';
    return { name: CONDITION_NAMES[condition], condition };
  }
  const described = [author?.model, author?.reasoning, author?.agent].filter(Boolean).join(', ');
  return { name: `Designed by ${designer ?? (described || 'an unnamed model')}`, condition: 'designed' };
}

export function libraryIn({ libraries }: LdbResult, trial: TrialRow): LibraryRow {
  const library = libraries[trial.library];
  if (!library) throw new Error(`The result has no library ${trial.library}.`);
  return library;
}

function observe(
  trials: readonly TrialRow[],
  isDesigned: boolean,
  valueOf: (trial: TrialRow) => number | null,
): Observation[] {
  return trials.map((trial) => ({
    task: trial.task,
    replicate: isDesigned ? trial.library : String(trial.attempt),
    implementer: trial.implementor,
    problem: trial.problem,
    value: valueOf(trial),
  }));
}

const meanIfKnown = (costs: (number | null)[]): number | null => (costs.includes(null) ? null : (mean(costs) ?? null));

/** The trials of each contender. */
export function byContender(result: LdbResult, trials: readonly TrialRow[]): (Contender & { trials: TrialRow[] })[] {
  const names = new Map(Object.entries(result.libraries).map(([key, library]) => [key, contenderOf(library).name]));
  const grouped = group(trials, ({ library }) => names.get(library));
  return [...grouped.values()].flatMap((rows) =>
    rows[0] ? { ...contenderOf(libraryIn(result, rows[0])), trials: rows } : [],
  );
}

/** Best first. */
export function leaderboard(result: LdbResult, shown: readonly TrialRow[], perImplementer: boolean): Entry[] {
  const entries = byContender(result, shown).flatMap((contender) =>
    [...group(contender.trials, (trial) => (perImplementer ? trial.implementor : null))].map(
      ([implementer, trials]): Entry => {
        const isDesigned = contender.condition === 'designed';
        const finished = trials.filter((trial) => scoreIn(trial) !== null);
        const measured = finished.filter((trial) => !isIncomplete(result, trial));
        const meanOf = (valueOf: (trial: TrialRow) => number | null): number | null =>
          meanOverTasks(observe(measured, isDesigned, valueOf));
        const libraries = new Set(finished.map((trial) => libraryIn(result, trial)));
        return {
          ...contender,
          implementer,
          trials,
          missing: trials.length - finished.length,
          incomplete: finished.length - measured.length,
          score: estimate(observe(trials, isDesigned, scoreIn), !isDesigned),
          passRate: meanOf(passRateIn),
          simplicity: meanOf((trial) => trial.capped_simplicity),
          // A trial of a library that does not import was never run, and says nothing of cost.
          costPerProblem: meanIfKnown(
            finished.filter((trial) => !libraryIn(result, trial).incomplete_reason).map(({ cost }) => cost),
          ),
          designCost: isDesigned ? meanIfKnown([...libraries].map(({ cost }) => cost)) : null,
        };
      },
    ),
  );
  return entries.sort((a, b) => (b.score.mean ?? -1) - (a.score.mean ?? -1));
}

/** Those that nothing beats at the same cost or less, cheapest first. */
export function paretoFront<Point extends { cost: number; score: number }>(points: readonly Point[]): Point[] {
  const isBeaten = (point: Point): boolean =>
    points.some(
      ({ cost, score }) => cost <= point.cost && score >= point.score && (cost < point.cost || score > point.score),
    );
  return points.filter((point) => !isBeaten(point)).sort((a, b) => a.cost - b.cost);
}

export interface Gain {
  name: string;
  before: number | null;
  after: number | null;
  change: Estimate;
}

/** Each held-out trial is paired with the same one before the revision. */
export function revisionGains(result: LdbResult, revised: readonly TrialRow[]): Gain[] {
  const cellOf = ({ library, problem, implementor }: TrialRow): string =>
    JSON.stringify([library, problem, implementor]);
  const earlier = new Map(result.trials.map((trial) => [cellOf(trial), scoreIn(trial)]));
  const paired = (pick: (before: number, after: number) => number) => (trial: TrialRow) => {
    const [before, after] = [earlier.get(cellOf(trial)) ?? null, scoreIn(trial)];
    return before === null || after === null ? null : pick(before, after);
  };
  return byContender(result, revised).map(({ name, trials }) => ({
    name,
    before: meanOverTasks(
      observe(
        trials,
        true,
        paired((before) => before),
      ),
    ),
    after: meanOverTasks(
      observe(
        trials,
        true,
        paired((_, after) => after),
      ),
    ),
    change: estimate(
      observe(
        trials,
        true,
        paired((before, after) => after - before),
      ),
      false,
    ),
  }));
}
