// What a log holds of requirements, and of the evidence for each.
import { z } from 'zod';
import { count } from '../messages.ts';
import { mutant, mutation } from '../mutants.ts';

/** For one request, and for all of a run's. */
export const [MAX_REQUIREMENTS, MAX_IN_RUN] = [300, 3000];
export const MAX_REQUIREMENT_LENGTH = 1200;

const requirement = z.object({
  /** Its number. It is never given to another requirement of the run. */
  id: count,
  text: z.string(),
  /** The user wrote or reworded it, so the spec may not say it. */
  isUsers: z.literal(true).optional(),
});
export type Requirement = z.infer<typeof requirement>;

export const requirementList = z
  .array(requirement)
  .max(MAX_IN_RUN)
  .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'Two requirements have one number');

/** One that was taken off the list: by the user, or by the planner of a follow-up that overrules it. */
export const retired = requirement.extend({ by: z.enum(['user', 'model']) });
export type Retired = z.infer<typeof retired>;

/** The examiner's word on which tests check a requirement. It holds only for the requirement's `text`. */
export const claim = z.object({
  requirement: count,
  text: z.string(),
  tests: z.array(z.string()),
  untestable: z.string().optional(),
  /** Those that the user has taken out. */
  struck: z.array(z.string()).optional(),
});
export type Claim = z.infer<typeof claim>;

export const ruling = z.enum(['amended', 'upheld']);

export const dispute = z.object({
  test: z.string(),
  reason: z.string(),
  /** How many follow-ups there had been. */
  request: count,
  /** Null while it is open, and `unruled` if the examiner who was asked gave no answer. */
  ruling: z.enum([...ruling.options, 'unruled']).nullable(),
});
export type Dispute = z.infer<typeof dispute>;

export const describeRuling = (given: NonNullable<Dispute['ruling']>): string =>
  given === 'unruled' ? 'no examiner ruled on it' : `an examiner ${given} it`;

/** What planting faults has shown of the files as they are now. */
export const proof = z.object({
  /** The tests that were seen to fail. A null mutant stands for the project as it was before the change. */
  seen: z.array(z.object({ test: z.string(), mutant: mutant.nullable() })),
  /** The functions that each requirement's tests run, the most particular first. */
  reach: z.array(
    z.object({ requirement: count, places: z.array(z.object({ path: z.string(), line: count, name: z.string() })) }),
  ),
  mutation: mutation.nullable(),
  /** Why no fault could be planted. */
  obstacle: z.string().optional(),
});
export type Proof = z.infer<typeof proof>;

/** What an instruction of the examiner or the repairer is about. */
export const about = z.object({
  requirements: z.array(count),
  /** The tests to rule on. */
  disputed: z.array(z.string()).optional(),
  /** How many examinations were planned with this one, and come before it. */
  batch: count.optional(),
  /** Of repair, from 1. */
  round: count.optional(),
});
