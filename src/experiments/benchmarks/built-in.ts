import { EXAMPLES } from '../../kinds/examples.ts';
import { isCode } from '../../kinds/index.ts';
import { cleanSpec } from '../../run/spec.ts';
import type { SpecTask } from './plan.ts';
import { taskNameOf } from './task-names.ts';

/** The paper's six kinds of system, which come first. */
const PAPERS = 'system-design';

export const BUILT_IN_SPECS: SpecTask[] = EXAMPLES.filter(({ kind }) => isCode(kind))
  .sort((a, b) => Number(b.folder === PAPERS) - Number(a.folder === PAPERS))
  .flatMap(({ kind, specs }) =>
    specs.map(({ path, text }) => ({ name: taskNameOf(path), spec: cleanSpec(text), domain: kind.name })),
  );
