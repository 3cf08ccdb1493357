import type { z } from 'zod';
import type { Instruction, RunState } from '../../run/state.ts';
import type { Access } from '../access.ts';
import type { CodeEnvironment } from '../environment.ts';
import type { KindRules } from '../kind.ts';
import type { Tool } from '../tools/tool.ts';

/** Who carries out an instruction, or makes the plan. */
export interface Role<Result = unknown> extends Access {
  /** Logs hold it, so it may never change. */
  name: string;
  /** The start of the system prompt. */
  prompt: string | ((kind: KindRules) => string);
  /** What it is asked to do, where an instruction's text is not enough. */
  task?: (state: RunState, kind: KindRules, environment: CodeEnvironment) => string | Promise<string>;
  /** The tool that ends its work. */
  finish: Tool;
  /** The same tool with other parameters, for some runs. */
  finishFor?: (state: RunState) => Tool | undefined;
  /** What that tool leaves on the instruction, beside the summary. */
  result?: z.ZodType<Result>;
  /** An instruction is skipped after this many replies, or when it is stuck, and the next one goes on. */
  maxReplies?: number;
  /** So is one that is not worth trying. */
  isInVain?: (state: RunState) => boolean;
  /** In place of the usual planner, for a run that is this role's. */
  planner?: Role;
}

/** Null if it gave none. A log that came from someone else may hold anything. */
export function resultOf<Result>({ result }: Role<Result>, instruction: Instruction | undefined): Result | null {
  return result?.safeParse(instruction?.result).data ?? null;
}
