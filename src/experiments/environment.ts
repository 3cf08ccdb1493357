import type { CodeKind, Kind } from '../kinds/kind.ts';
import type { ConfinedRuntime, Confinement } from '../run/confinement.ts';
import type { ReadContent } from '../run/contents.ts';
import type { ProjectFiles, Runtime } from '../run/runtime.ts';
import type { Syntax } from '../run/syntax.ts';
import type { Language, Measurement } from '../scoring/metrics.ts';

/** What grading needs from outside. */
export interface GradingEnvironment {
  confined(kind: CodeKind, confinement: Confinement): Promise<ConfinedRuntime>;
  /** For whole projects, which choose their own packages. */
  runtime(kind: Kind): Runtime;
  measure(files: ProjectFiles, language: Language): Promise<Measurement>;
  syntax: Syntax;
  read: ReadContent;
  signal: AbortSignal;
}
