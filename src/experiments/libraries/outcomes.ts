// What the jobs of a library experiment leave. Scores are derived from these, and never stored.
import { z } from 'zod';
import { diagnosis } from '../../run/diagnosis.ts';
import type { Metrics } from '../../scoring/metrics.ts';
import { ratiosOf, scoreOf, simplicityOf, type Ratios } from '../../scoring/score.ts';
import { outcomesOf, type Results } from '../outcomes.ts';
import { grade, type Grade } from '../tasks/grading.ts';
import { productionOf, type Library, type Problem } from '../tasks/task.ts';
import { tree } from '../tree.ts';
import type { Design, Trial } from './grid.ts';

export const SYMPTOMS = ['failed_tests', 'excess_code'] as const;
export type Symptom = (typeof SYMPTOMS)[number];

const outcome = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('design'),
    files: tree,
    whyUnusable: z.string().nullable(),
    quickStart: z.string().nullable(),
  }),
  grade.extend({ kind: z.literal('trial'), whyEnded: z.string().nullable() }),
  /** A symptom that the trial had and the auditor gave no finding for is null. */
  z.object({ kind: z.literal('audit'), findings: z.partialRecord(z.enum(SYMPTOMS), diagnosis.nullable()) }),
  /** There was nothing to audit, or to revise. */
  z.object({ kind: z.literal('needless') }),
]);
export type Outcome = z.infer<typeof outcome>;

export const { readOutcome, outcomeOf } = outcomesOf(outcome);

export function designedLibrary({ id, task }: Design, results: Results): Library {
  const files = outcomeOf('design', results, id)?.files ?? [];
  return { name: task.libraryName, files, requirements: [], isInstalled: true };
}

export function libraryOf({ design, condition, task, problem }: Trial, results: Results): Library | null {
  if (design) return designedLibrary(design, results);
  if (condition === 'production') return productionOf(task, problem.production);
  return condition === 'mine' ? task.mine : null;
}

/** The latest that gave a finding. */
export function auditOnShow({ audit, earlierAudits }: Trial, results: Results): string | null {
  const hasFinding = (id: string | null): boolean =>
    Object.values(outcomeOf('audit', results, id)?.findings ?? {}).some(Boolean);
  return [audit, ...earlierAudits].find(hasFinding) ?? audit;
}

export interface Scored {
  /** From 0 to 1. */
  score: number;
  /** These are null for a solution that could not be measured. */
  passRate: number | null;
  simplicity: number | null;
  ratios: Ratios | null;
}

export function scoreGrade({ metrics, passed, total }: Grade, reference: Metrics): Scored {
  if (!metrics) return { score: 0, passRate: null, simplicity: null, ratios: null };
  const ratios = ratiosOf(metrics, reference);
  const [passRate, simplicity] = [Math.min(passed / Math.max(total, 1), 1), simplicityOf(ratios)];
  return { score: scoreOf(passRate, simplicity), passRate, simplicity, ratios };
}

export function symptomsOf({ metrics, passed, total }: Grade, { reference }: Problem): Symptom[] {
  if (!metrics) return [];
  const has = { failed_tests: passed < total, excess_code: metrics.sloc > reference.metrics.sloc };
  return SYMPTOMS.filter((symptom) => has[symptom]);
}
