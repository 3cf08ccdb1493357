import { z } from 'zod';

export const CAUSES = ['coverage', 'correctness', 'rigidity', 'verbosity', 'underused'] as const;

/** An auditor's answer: why a solution failed, or why it is long. */
export const diagnosis = z.object({
  evidence: z.string().trim().min(1),
  change: z.string().trim().min(1),
  cause: z.enum(CAUSES),
});
export type Diagnosis = z.infer<typeof diagnosis>;
