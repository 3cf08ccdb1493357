import type { InstructionDraft } from '../../run/program.ts';
import type { RunState } from '../../run/state.ts';

/** How a method that L2MAC is compared with departs from it. With nothing set, it is L2MAC. */
export interface Strategy {
  /** An instruction is not told the summary of the one before. */
  dropsSummaries?: true;
  /** A full context ends the instruction, where L2MAC would restart it from a summary. */
  endsWhenFull?: true;
  /** Its one instruction is the whole build, which may rightly fill any number of contexts. */
  outlastsSetbacks?: true;
  /** The files are checked as the current instruction ends, for `next` to read. */
  readsCheck?: (state: RunState) => boolean;
  /** In place of a plan: the next instruction, given those that are done. Null ends the run. */
  next?: (state: RunState) => InstructionDraft | null;
}

/** An instruction that may not change or run anything. */
export const reading = (text: string): InstructionDraft => ({ text, role: 'reader' });

export const BUILD_IT_ALL = 'Build everything that the spec asks for, with tests. Then call complete_instruction.';

/** The summaries of every second instruction, which are the ones that only read. */
export function notesSoFar({ program }: RunState): string[] {
  return program.flatMap(({ summary }, index) => (index % 2 === 1 && summary.trim() ? summary.trim() : []));
}
