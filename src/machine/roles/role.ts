import type { z } from 'zod';
import type { Instruction, RunState } from '../../run/state.ts';
import type { Access } from '../access.ts';
import type { KindRules } from '../kind.ts';
import type { Tool } from '../tools/tool.ts';

/** Who carries out an instruction, or makes the plan. */
export interface Role<Result = unknown> extends Access {
  /** Logs hold it, so it may never change. */
  name: string;
  /** The start of the system prompt. */
  prompt: string | ((kind: KindRules) => string);
  /** What it is asked to do, if it has no instruction to say so. */
  task?: (state: RunState, kind: KindRules) => string;
  /** The tool that ends its work. */
  finish: Tool;
  /** What that tool leaves on the instruction, beside the summary. */
  result?: z.ZodType<Result>;
  /** An instruction is skipped after this many replies, or when it is stuck, and the next one goes on. */
  maxReplies?: number;
  /** In place of the usual planner, for a run that is this role's. */
  planner?: Role;
}

/** Null if it gave none. A log that came from someone else may hold anything. */
export function resultOf<Result>({ result }: Role<Result>, instruction: Instruction | undefined): Result | null {
  return result?.safeParse(instruction?.result).data ?? null;
}
