import { EXAMPLES } from '../../kinds/examples.ts';
import { isCode } from '../../kinds/index.ts';
import { cleanSpec } from '../../run/spec.ts';
import type { SpecTask } from './plan.ts';

/** The paper's six kinds of system, which come first. */
const PAPERS = 'system-design';

/** A spec's file name, without the number that orders it. */
export const taskNameOf = (file: string): string => file.replace(/^.*[\\/]/, '').replaceAll(/^\d+-|\.\w+$/g, '');

export const BUILT_IN_SPECS: SpecTask[] = EXAMPLES.filter(({ kind }) => isCode(kind))
  .sort((a, b) => Number(b.folder === PAPERS) - Number(a.folder === PAPERS))
  .flatMap(({ kind, specs }) =>
    specs.map(({ path, text }) => ({ name: taskNameOf(path), spec: cleanSpec(text), domain: kind.name })),
  );
