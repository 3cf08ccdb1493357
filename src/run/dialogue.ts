// Questions beside the work: the planner's for the user, and the user's about the run.
import { z } from 'zod';
import { count, type Totals } from './messages.ts';

export const MAX_QUESTIONS = 3;
/** Of a question, or of the user's answer. */
export const MAX_QUESTION_LENGTH = 4000;

export const clarification = z.object({
  /** How many follow-ups there had been. */
  request: count,
  questions: z.array(z.string()).max(MAX_QUESTIONS),
  /** Null while they are open. An empty one leaves the choice to the model. */
  answers: z.array(z.string()).max(MAX_QUESTIONS).nullable(),
});
export type Clarification = z.infer<typeof clarification>;

export function openQuestions({ clarifications }: { clarifications: readonly Clarification[] }): readonly string[] {
  const last = clarifications.at(-1);
  return last?.answers === null ? last.questions : [];
}

export function withAnswers(all: readonly Clarification[], answers: string[]): Clarification[] {
  const last = all.at(-1);
  if (last?.answers !== null) throw new Error('The log answers questions that were not asked.');
  return all.with(-1, { ...last, answers });
}

function addTotals(a: Totals, b: Totals): Totals {
  const sum = { ...a };
  for (const key of Object.keys(b) as (keyof Totals)[]) sum[key] = (a[key] ?? 0) + (b[key] ?? 0);
  return sum;
}

function withoutTotals(a: Totals, b: Totals): Totals {
  const rest = { ...a };
  // A price that was entered meanwhile has cleared the guesses already.
  for (const key of Object.keys(b) as (keyof Totals)[]) rest[key] = Math.max(0, (a[key] ?? 0) - (b[key] ?? 0));
  const { guessed, brokenCalls, ...always } = rest;
  return { ...always, ...(guessed ? { guessed } : {}), ...(brokenCalls ? { brokenCalls } : {}) };
}

/** A run's totals after an event on one of the user's questions. */
export function withBill(
  before: Totals,
  { totals, pending, replaces }: { totals: Totals; pending?: Totals; replaces?: Totals },
): Totals {
  return addTotals(replaces ? withoutTotals(before, replaces) : before, pending ?? totals);
}
