import { z } from 'zod';

/** Raise this when the same code would get other metrics or another score. */
export const SCORER_VERSION = 1;

export const LANGUAGES = ['python', 'typescript', 'javascript'] as const;
export type Language = (typeof LANGUAGES)[number];
export const DEFAULT_LANGUAGE: Language = 'python';

export const LANGUAGE_NAMES: Record<Language, string> = {
  python: 'Python',
  typescript: 'TypeScript',
  javascript: 'JavaScript',
};

const amount = z.number().nonnegative();

/** The keys are LibraryDesignBench's. */
export const metrics = z.object({
  stmts: amount,
  sloc: amount,
  cog_complex: amount,
  cyc_complex: amount,
  halstead_volume: amount,
  parse_tokens: amount,
});
export type Metrics = z.infer<typeof metrics>;

export const SCORED = ['sloc', 'cyc_complex', 'cog_complex', 'halstead_volume'] as const;
export type Scored = (typeof SCORED)[number];

export const METRIC_NAMES: Record<Scored, string> = {
  sloc: 'Lines of code',
  cyc_complex: 'Cyclomatic complexity',
  cog_complex: 'Cognitive complexity',
  halstead_volume: 'Halstead volume',
};

export interface MeasuredFile {
  path: string;
  /** As formatted. */
  text: string;
  /** What each line adds. A node is charged to the line on which it starts. */
  costs: Record<Scored, Float64Array>;
}

export type Measurement = { metrics: Metrics; files: MeasuredFile[] } | { metrics: null; reason: string };
