import { z } from 'zod';
import { accept, refuseIfEarly } from './completion.ts';
import { defineTool } from './tool.ts';

export const CAUSES = ['coverage', 'correctness', 'rigidity', 'verbosity', 'underused'] as const;

/** An auditor's answer: why a solution failed, or why it is long. */
export const finding = z.object({
  evidence: z.string().trim().min(1),
  change: z.string().trim().min(1),
  cause: z.enum(CAUSES),
});
export type Finding = z.infer<typeof finding>;

export const submitFinding = defineTool({
  name: 'submit_finding',
  description: 'Finish the instruction with the evidence, the smallest change to the library, and the cause.',
  schema: finding,
  run: (given, { state }) => refuseIfEarly(state) ?? accept(JSON.stringify(given)),
});
