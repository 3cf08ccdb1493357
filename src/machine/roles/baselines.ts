// The roles of the methods that L2MAC is compared with. No gate holds them.
import { completeInstruction } from '../tools/complete-tool.ts';
import type { Role } from './role.ts';

export const baseline: Role = {
  name: 'baseline',
  prompt: `You build a software project from a spec, using only the tools. No person is there to answer.
- Write working code in full, with its tests. No placeholders.
- Nothing is linted or tested unless you call run_tests.
- Do what the instruction says, then call complete_instruction.`,
  may: ['read', 'write', 'test', 'run'],
  sees: ['spec', 'files'],
  finish: completeInstruction,
};

/** Criticises, reflects or sets goals. It changes and runs nothing. */
export const reader: Role = { ...baseline, name: 'reader', may: ['read'] };

/** Knows only the goals and notes in its instruction. */
export const stepper: Role = { ...baseline, name: 'stepper', sees: [] };
