// A run's instructions, and how they get their ids.
import { z } from 'zod';
import { about } from './acceptance/shapes.ts';
import { count } from './messages.ts';

export const plannedInstruction = z.object({
  /** It stays the same however the program is edited, and is never given to another instruction of the run. */
  id: count,
  text: z.string(),
  role: z.string(),
  /** The keys of the findings that it is to mend. */
  mends: z.array(z.string()).optional(),
  /** Set on those that examine or repair. */
  about: about.optional(),
});
export type PlannedInstruction = z.infer<typeof plannedInstruction>;

/** One that has no id is new, and one that names no role takes the run's. */
export type InstructionDraft = string | (Partial<PlannedInstruction> & { text: string });

/** Without what has become of it. */
export function asPlanned({ id, text, role, mends, about }: PlannedInstruction): PlannedInstruction {
  return { id, text, role, ...(mends && { mends }), ...(about && { about }) };
}

export function withIds(
  drafts: readonly InstructionDraft[],
  { lastInstructionId, settings }: { lastInstructionId: number; settings: { role: string } },
): PlannedInstruction[] {
  let last = lastInstructionId;
  return drafts.map((draft) => {
    const given: Exclude<InstructionDraft, string> = typeof draft === 'string' ? { text: draft } : draft;
    return asPlanned({ ...given, id: given.id ?? ++last, role: given.role ?? settings.role });
  });
}
