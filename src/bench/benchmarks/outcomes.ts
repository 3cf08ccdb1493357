// What the jobs of a benchmark leave.
import { z } from 'zod';
import { features, measures } from '../../run/findings.ts';
import { fieldsOf } from '../../run/json.ts';
import type { JobResult } from '../job.ts';
import { tree } from '../tree.ts';
import type { Cell } from './grid.ts';

const outcome = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('sample'),
    files: tree,
    /** Set if the run was stuck or out of replies. */
    whyEnded: z.string().nullable(),
    /** One of these is null: a spec's project is measured, and a problem's is graded. */
    measures: measures.nullable(),
    heldOut: z.object({ whyFails: z.string().nullable() }).nullable(),
  }),
  z.object({ kind: z.literal('choice'), scores: z.array(z.number()), chosen: z.int().nonnegative() }),
  features.extend({ kind: z.literal('judging') }),
]);
export type Outcome = z.infer<typeof outcome>;
type OutcomeOf<Kind extends Outcome['kind']> = Extract<Outcome, { kind: Kind }>;

export type Results = ReadonlyMap<string, JobResult>;

export function readBenchmarkOutcome(result: JobResult): JobResult {
  return { ...result, outcome: fieldsOf(outcome, result.outcome, `The result of job ${result.job}`) };
}

export function outcomeOf<Kind extends Outcome['kind']>(
  kind: Kind,
  results: Results,
  job: string | null,
): OutcomeOf<Kind> | null {
  const found = results.get(job ?? '')?.outcome as Outcome | undefined;
  return found?.kind === kind ? (found as OutcomeOf<Kind>) : null;
}

/** The id of the run that stands for the cell, once that is known. */
export function chosenSample({ samples, choice }: Cell, results: Results): string | null {
  const index = choice === null ? 0 : outcomeOf('choice', results, choice)?.chosen;
  return (index !== undefined && samples[index]) || null;
}
