// Typed access to what an experiment's jobs leave.
import type { z } from 'zod';
import { fieldsOf } from '../util/json.ts';
import type { JobResult } from './job.ts';

export type Results = ReadonlyMap<string, JobResult>;

interface Outcomes<Outcome extends { kind: string }> {
  readOutcome: (result: JobResult) => JobResult;
  /** Results must have passed `readOutcome`. */
  outcomeOf: <Kind extends Outcome['kind']>(
    kind: Kind,
    results: Results,
    job: string | null,
  ) => Extract<Outcome, { kind: Kind }> | null;
}

export function outcomesOf<Outcome extends { kind: string }>(schema: z.ZodType<Outcome>): Outcomes<Outcome> {
  return {
    readOutcome: (result) => ({
      ...result,
      outcome: fieldsOf(schema, result.outcome, `The result of job ${result.job}`),
    }),
    outcomeOf: <Kind extends Outcome['kind']>(kind: Kind, results: Results, job: string | null) => {
      const found = results.get(job ?? '')?.outcome as Outcome | undefined;
      return found?.kind === kind ? (found as Extract<Outcome, { kind: Kind }>) : null;
    },
  };
}
