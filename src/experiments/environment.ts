import type { ConfinedRuntime, Confinement } from '../run/confinement.ts';
import type { ReadContent } from '../run/contents.ts';
import type { ProjectFiles, Runtime } from '../run/runtime.ts';
import type { CodeDomain } from '../run/settings.ts';
import type { Language, Measurement } from '../scoring/metrics.ts';

/** What grading needs from outside. */
export interface GradingEnvironment {
  runtime(domain: CodeDomain, confinement: Confinement): Promise<ConfinedRuntime>;
  /** For whole projects, which choose their own packages. */
  projects(domain: CodeDomain): Runtime;
  measure(files: ProjectFiles, language: Language): Promise<Measurement>;
  read: ReadContent;
  signal: AbortSignal;
}

export function domainOf(language: Language): CodeDomain {
  return language === 'python' ? 'python' : 'node';
}
