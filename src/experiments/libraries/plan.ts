// All that decides what a library experiment finds.
import { z } from 'zod';
import { fieldsOf } from '../../util/json.ts';
import { SCORER_VERSION } from '../../scoring/metrics.ts';
import { agent, experimentLimits } from '../job.ts';
import { task } from '../tasks/task.ts';

export const MAX_ATTEMPTS = 100;
export const MAX_TRIALS = 20_000;
export const MAX_REPLIES = 1000;
export const DEFAULT_REPLIES = 40;

export const CONDITIONS = ['designed', 'production', 'no-library', 'mine'] as const;
export type Condition = (typeof CONDITIONS)[number];

export const CONDITION_NAMES: Record<Condition, string> = {
  designed: 'Designed library',
  production: 'Production library',
  'no-library': 'No library',
  mine: 'My library',
};

/** The production library with the minimal prompt. */
export const LIBRARY_USE_BENCH = { conditions: ['production'] as Condition[], prompt: 'minimal' as const };

const plan = z.object({
  tasks: z.array(task),
  conditions: z.array(z.enum(CONDITIONS)),
  designers: z.array(agent),
  implementers: z.array(agent),
  /** Libraries from each designer, and repeats of each other condition. */
  attempts: z.int().min(1).max(MAX_ATTEMPTS),
  prompts: z.object({ withLibrary: z.string(), withoutLibrary: z.string() }),
  /** An implementer's solution is graded as it stands after this many replies. */
  trialReplies: z.int().min(1).max(MAX_REPLIES),
  auditor: agent.nullable(),
  /** The latest first. Their findings stand until the auditor has given its own. */
  earlierAuditors: z.array(agent).optional(),
  revises: z.boolean(),
});
export type Plan = z.infer<typeof plan>;

const libraryDocument = z.object({
  format: z.literal(1),
  kind: z.literal('libraries'),
  scorer: z.literal(SCORER_VERSION),
  plan,
  limits: experimentLimits,
  /** Facts that bear on the result, such as a problem that was left out. */
  notes: z.array(z.string()),
});
export type LibraryDocument = z.infer<typeof libraryDocument>;

export function countTrials(
  shape: Pick<Plan, 'conditions' | 'attempts'> & Record<'designers' | 'implementers', readonly unknown[]>,
  problems: number,
): number {
  const libraries = shape.conditions.reduce((sum, each) => sum + (each === 'designed' ? shape.designers.length : 1), 0);
  return problems * libraries * shape.attempts * shape.implementers.length;
}

export function readLibraryDocument(stored: unknown, file = 'This experiment'): LibraryDocument {
  const document = fieldsOf(libraryDocument, stored, file);
  const problems = document.plan.tasks.reduce((sum, each) => sum + each.problems.length, 0);
  if (countTrials(document.plan, problems) > MAX_TRIALS) throw new Error(`${file} has more than ${MAX_TRIALS} trials.`);
  return document;
}
