// ldb-result.json, the public benchmark's result file. Every table and chart is drawn from this form.
import { z } from 'zod';
import { diagnosis } from '../../run/diagnosis.ts';
import { fieldsOf } from '../../util/json.ts';
import { SYMPTOMS } from '../libraries/outcomes.ts';

const MAX_TRIALS = 200_000;

/** The public benchmark leaves out what is unknown, and we write null. */
const unknownIfAbsent = <Schema extends z.ZodType>(schema: Schema): z.ZodDefault<z.ZodNullable<Schema>> =>
  schema.nullable().default(null);
const amount = unknownIfAbsent(z.number().nonnegative());
const share = unknownIfAbsent(z.number().min(0).max(1));
const text = unknownIfAbsent(z.string());

const agent = z.object({ agent: text, model: text, reasoning: text });

const library = z.object({
  type: z.enum(['authored', 'existing', 'no-library']),
  task: z.string(),
  attempt: amount,
  cost: amount,
  author: unknownIfAbsent(agent),
  incomplete_reason: text,
  // Ours alone.
  designer: text,
  is_mine: z.boolean().default(false),
  quick_start: text,
});
export type LibraryRow = z.infer<typeof library>;

const trial = z.object({
  name: z.string(),
  task: z.string(),
  problem: z.string(),
  library: z.string(),
  implementor: z.string(),
  attempt: z.int().default(1),
  /** Any but `finished` means that it is still to be run or graded. */
  outcome: z.string(),
  pass_rate: share,
  /** The mean of the ratios before they are capped. */
  simplicity: amount,
  score: share,
  input_tokens: amount,
  output_tokens: amount,
  elapsed: amount,
  steps: amount,
  cost: amount,
  incomplete_reason: text,
  // Ours alone.
  capped_simplicity: share,
  /** Model-labelled. A symptom is null if the auditor gave no finding for it. */
  audit: unknownIfAbsent(z.partialRecord(z.enum(SYMPTOMS), diagnosis.nullable())),
});
export type TrialRow = z.infer<typeof trial>;

const trials = z.array(trial).max(MAX_TRIALS);

const ldbResult = z.object({
  schema_version: z.literal(1),
  id: z.string(),
  meta: z.object({
    type: text,
    started_at: text,
    finished_at: text,
    complete: z.boolean().default(false),
    // The public benchmark's alone.
    repo_commit: z.string().optional(),
    tasks_hash: z.string().optional(),
  }),
  implementors: z.record(z.string(), agent),
  libraries: z.record(z.string(), library),
  trials,
  /** Ours alone: the held-out problems again, each under the key of the library that was revised. */
  revised_trials: trials.default([]),
});
export type LdbResult = z.infer<typeof ldbResult>;

export const RESULT_FILE = 'ldb-result.json';

/** Whether it is in the public benchmark's own form, and so is scored by that benchmark's rules. */
export const isPublic = ({ meta }: LdbResult): boolean => meta.repo_commit !== undefined;

/** The public benchmark scores such a trial 0, and counts it in no other figure. */
export const isIncomplete = (result: LdbResult, row: TrialRow): boolean =>
  isPublic(result) && row.incomplete_reason !== null;

/** Its files state simplicity only before the cap. The score gives the capped one back, unless no test passed. */
const simplicityBehind = ({ score, pass_rate, incomplete_reason }: TrialRow): number | null =>
  score !== null && pass_rate && incomplete_reason === null ? Math.min(score / pass_rate ** 2, 1) : null;

/** No trial is missing there. An incomplete one counts as 0, whatever its verifier gave it. */
const scoredInPublic = (row: TrialRow): TrialRow => ({
  ...row,
  score: row.incomplete_reason === null ? (row.score ?? 0) : 0,
  capped_simplicity: row.capped_simplicity ?? simplicityBehind(row),
});

export function readLdbResult(value: unknown, file = RESULT_FILE): LdbResult {
  const result = fieldsOf(ldbResult, value, file);
  for (const list of ['trials', 'revised_trials'] as const) {
    const stray = result[list].findIndex((each) => !Object.hasOwn(result.libraries, each.library));
    if (stray >= 0) throw new Error(`${file}, ${list}[${stray}].library: it is not among the libraries.`);
  }
  return isPublic(result) ? { ...result, trials: result.trials.map(scoredInPublic) } : result;
}

/** Null for a trial that is missing. */
export const scoreIn = (row: TrialRow): number | null => row.score ?? (row.outcome === 'finished' ? 0 : null);

/** A solution that could not be measured was never run. It scores 0, and so has passed nothing. */
export const passRateIn = (row: TrialRow): number | null => row.pass_rate ?? (scoreIn(row) === 0 ? 0 : null);

/** A designed library is tried once, so the attempt that counts is its design's. */
export const attemptIn = (row: TrialRow, { attempt }: LibraryRow): number => attempt ?? row.attempt;
