// What formats 1 to 3 stored, as far as it differs from format 4. Each of them is a subset of the next.
import { z } from 'zod';

const texts = z.array(z.string());
const count = z.int().nonnegative();

export const settings = z.looseObject({
  domain: z.string(),
  reviewPlan: z.boolean(),
  strategy: z.string().optional(),
  custom: z.object({ planner: z.string(), builder: z.string(), tools: texts, program: texts }).optional(),
  errand: z.object({ prompt: z.string(), tools: texts, maxReplies: count }).optional(),
});
export type OldSettings = z.infer<typeof settings>;

const old = z.literal(true).optional();

export const report = z.object({
  tests: z.array(
    z.looseObject({
      id: z.string(),
      outcome: z.string(),
      path: z.string().nullable(),
      line: count.nullable(),
      message: z.string().optional(),
      old,
    }),
  ),
  lint: z.array(z.looseObject({ path: z.string(), line: count, message: z.string(), old })),
  aborted: z.string().nullable(),
  notes: texts,
  unready: z.string().optional(),
  isPartial: z.literal(true).optional(),
});
export type OldReport = z.infer<typeof report>;

export const events = {
  any: z.looseObject({ type: z.string() }),
  withSettings: z.object({ settings }),
  planned: z.object({ instructions: texts }),
  checked: z.object({ report }),
  refused: z.object({ cause: z.enum(['failing', 'dropped', 'untested', 'unready']), tests: texts }),
  completed: z.object({ summary: z.string(), untested: z.boolean(), dropped: texts }),
  rolledBack: z.object({ instruction: count }),
  condensed: z.object({
    followUps: texts,
    phase: z.string(),
    program: z.array(z.object({ text: z.string(), outcome: z.string().nullable(), summary: z.string() })),
    check: report.nullable(),
    dropped: z.array(z.object({ id: z.string(), instruction: count })),
  }),
};

export const row = z.object({
  summary: z.looseObject({
    status: z.string(),
    droppedTests: texts,
    untested: z.array(count),
    skipped: z.array(count),
  }),
  received: z.object({ verified: report.nullable() }).nullable(),
});
