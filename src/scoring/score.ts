import { SCORED, type Metrics, type Scored } from './metrics.ts';

export type Ratios = Record<Scored, number>;

/** Reference over solution, not capped. */
export function ratiosOf(solution: Pick<Metrics, Scored>, reference: Pick<Metrics, Scored>): Ratios {
  const ratio = (key: Scored): number => Math.max(reference[key], 1) / Math.max(solution[key], 1);
  return Object.fromEntries(SCORED.map((key) => [key, ratio(key)])) as Ratios;
}

/** From 0 to 1. Beating the reference on one metric does not make up for another. */
export function simplicityOf(ratios: Ratios): number {
  return SCORED.reduce((sum, key) => sum + Math.min(ratios[key], 1), 0) / SCORED.length;
}

/** From 0 to 1, as is the pass rate. */
export function scoreOf(passRate: number, simplicity: number): number {
  return passRate ** 2 * simplicity;
}
