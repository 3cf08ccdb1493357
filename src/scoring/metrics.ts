export type Language = 'python' | 'typescript' | 'javascript';

export const LANGUAGE_NAMES: Record<Language, string> = {
  python: 'Python',
  typescript: 'TypeScript',
  javascript: 'JavaScript',
};

/** The keys are LibraryDesignBench's. */
export interface Metrics {
  stmts: number;
  sloc: number;
  cog_complex: number;
  cyc_complex: number;
  halstead_volume: number;
  parse_tokens: number;
}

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
