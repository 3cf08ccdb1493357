// What the jobs of a benchmark leave.
import { z } from 'zod';
import { features, measures } from '../../run/evaluation.ts';
import { VERDICTS } from '../../run/verdict.ts';
import { outcomesOf, type Results } from '../outcomes.ts';
import { tree } from '../tree.ts';
import type { Cell } from './grid.ts';
import { hiddenScore } from './hidden-score.ts';

const outcome = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('sample'),
    files: tree,
    /** Set if the run was stuck or out of replies. */
    whyEnded: z.string().nullable(),
    /** One of these is null: a spec's project is measured, and a problem's is graded. */
    measures: measures.nullable(),
    heldOut: z.object({ whyFails: z.string().nullable() }).nullable(),
    /** Null for a run that did not complete. An earlier release's results have none. */
    verdict: z.enum(VERDICTS).nullable().optional(),
    /** The files as the first examiner found them. */
    unexamined: tree.optional(),
  }),
  z.object({ kind: z.literal('grading'), final: hiddenScore, unexamined: hiddenScore.nullable() }),
  z.object({ kind: z.literal('choice'), scores: z.array(z.number()), chosen: z.int().nonnegative() }),
  features.extend({ kind: z.literal('judging') }),
]);
export type Outcome = z.infer<typeof outcome>;

export const { readOutcome: readBenchmarkOutcome, outcomeOf } = outcomesOf(outcome);

/** The id of the run that stands for the cell, once that is known. */
export function chosenSample({ samples, choice }: Cell, results: Results): string | null {
  const index = choice === null ? 0 : outcomeOf('choice', results, choice)?.chosen;
  return (index !== undefined && samples[index]) || null;
}
