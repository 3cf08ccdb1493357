import type { ConfinedRuntime, Confinement } from '../run/confinement.ts';
import type { ReadContent } from '../run/contents.ts';
import type { ProjectFiles } from '../run/runtime.ts';
import type { RunSettings } from '../run/settings.ts';
import type { Language, Measurement } from '../scoring/metrics.ts';

/** What grading needs from outside. */
export interface Lab {
  runtime(domain: RunSettings['domain'], confinement: Confinement): Promise<ConfinedRuntime>;
  measure(files: ProjectFiles, language: Language): Promise<Measurement>;
  read: ReadContent;
  signal: AbortSignal;
}

export function domainOf(language: Language): RunSettings['domain'] {
  return language === 'python' ? 'python' : 'node';
}
