import type { RunState } from '../run/state.ts';

/** Tools come in groups, so that a new one reaches every role and kind that has its like. */
export type ToolGroup = 'read' | 'write' | 'test' | 'run';

/** What a role may see and do. */
export interface Access {
  /** It gets the tools of these groups, as far as the kind of project has them. */
  may: readonly ToolGroup[];
  /** What a fresh context shows it beside its instruction: the spec, the list of files, excerpts of the code, and the previous summary. */
  sees: readonly ('spec' | 'files' | 'code' | 'summary')[];
  /** It sees no function's body, and no test but its own. */
  isBlind?: true;
  /** Files are shown with their line numbers. */
  numbersLines?: true;
  /** Why it may not write or delete a path, or null. */
  whyReadOnly?: (path: string, state: RunState) => string | null;
}

/** In a run that is checked, whoever may write is told of each check, and has to pass the gates to complete. */
export const isGated = ({ isChecked }: RunState, { may }: Access): boolean => isChecked && may.includes('write');
