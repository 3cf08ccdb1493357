import type { Kind } from '../kinds/kind.ts';
import { toolsIn } from '../machine/tools/index.ts';

/** Those that a custom project of this kind can choose among. */
export const toolNamesOf = (kind: Kind): string[] => toolsIn(kind.tools).map(({ spec }) => spec.name);
