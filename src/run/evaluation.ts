// What is measured in a run's files, or judged by a model.
import { z } from 'zod';
import { count } from './messages.ts';

export const fileCoverage = z.object({ path: z.string(), statements: count, covered: count });
export type FileCoverage = z.infer<typeof fileCoverage>;

export const measures = z.object({
  /** Lines of source that are not blank, tests included. */
  lines: count,
  errors: count,
  passed: count,
  failed: count,
  /** Null unless the project is in Python and its tests reached their end. */
  coverage: z.array(fileCoverage).nullable(),
});
export type Measures = z.infer<typeof measures>;

/** A judge's answer on one requirement. */
export const judgement = z.object({
  reason: z.string(),
  evidence: z.array(z.object({ path: z.string(), line: z.int().positive() })),
  implemented: z.boolean(),
});
export type Judgement = z.infer<typeof judgement>;

export const features = z.object({
  judge: z.string(),
  /** A null verdict is not judged, and counts neither way. */
  requirements: z.array(z.object({ text: z.string(), verdict: judgement.nullable() })),
});
export type Features = z.infer<typeof features>;

export const evaluation = z.object({ measures: measures.optional(), features: features.optional() });
export type Evaluation = z.infer<typeof evaluation>;
