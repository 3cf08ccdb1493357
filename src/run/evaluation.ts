// What is found out about a run's files, beside lint and tests.
import { z } from 'zod';
import { count } from './messages.ts';

/** A model's reading of one passage of a book. */
export const review = z.object({
  /** What later passages must agree with. */
  facts: z.array(z.string()),
  contradictions: z.array(z.object({ quote: z.string(), reason: z.string() })),
});
export type Review = z.infer<typeof review>;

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

export const verdict = z.object({
  reason: z.string(),
  evidence: z.array(z.object({ path: z.string(), line: z.int().positive() })),
  implemented: z.boolean(),
});
export type Verdict = z.infer<typeof verdict>;

export const features = z.object({
  judge: z.string(),
  /** A null verdict is not judged, and counts neither way. */
  requirements: z.array(z.object({ text: z.string(), verdict: verdict.nullable() })),
});
export type Features = z.infer<typeof features>;

export const evaluation = z.object({ measures: measures.optional(), features: features.optional() });
export type Evaluation = z.infer<typeof evaluation>;

/** A file or folder of an imported project that the run does not hold. */
export const leftOut = z.object({ path: z.string(), reason: z.string() });
export type LeftOut = z.infer<typeof leftOut>;
