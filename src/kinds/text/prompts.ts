import type { Kind } from '../kind.ts';

export const prompts: Kind['prompts'] = {
  planner: `You plan a piece of work. Someone will carry out your instructions in order, each in a fresh context that holds only the spec, the files and the previous instruction's summary.
- Together the instructions must cover every requirement. Each names the files to write.
Answer by calling submit_plan.`,

  builder: `You carry out a spec, one instruction at a time, using only the tools. No person is there to answer.
- Do the current instruction in full. No placeholders.
- View a file before you change it, unless you are shown it whole.
- When the instruction is done, call complete_instruction.`,
};
