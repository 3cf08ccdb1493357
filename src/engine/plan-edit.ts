// An edit of the plan that is not saved yet, while the run may go on behind it.
import { z } from 'zod';
import { asPlanned, plannedInstruction, type PlannedInstruction } from '../run/program.ts';
import type { RunState } from '../run/state.ts';

export const planEdit = z.object({
  /** How many instructions were finished when the edit began, and the others as they then were. */
  from: z.int(),
  seen: z.array(plannedInstruction),
  instructions: z.array(plannedInstruction.partial({ id: true, role: true })),
});
export type PlanEdit = z.infer<typeof planEdit>;

const typed = z.array(z.object({ id: z.int().optional(), text: z.string() }));
export const requirementsEdit = z.object({ seen: typed, requirements: typed });

export function beginEdit({ program, current }: RunState): PlanEdit {
  const remaining = (): PlannedInstruction[] => structuredClone(program.slice(current).map(asPlanned));
  return { from: current, seen: remaining(), instructions: remaining() };
}

/** The same edit of the plan as it is now. What was typed into an instruction that is gone becomes a new one. */
export function rebaseEdit({ seen, instructions }: PlanEdit, state: RunState): PlanEdit {
  const now = beginEdit(state);
  const kept = instructions.flatMap((each): PlanEdit['instructions'] => {
    const isTouched = seen.find(({ id }) => id === each.id)?.text !== each.text;
    const present = now.instructions.find(({ id }) => id === each.id);
    if (!isTouched) return present ? [present] : [];
    return [present ? each : { text: each.text }];
  });
  const isUnseen = ({ id }: { id?: number }): boolean => !seen.some((each) => each.id === id);
  const unseen = now.instructions.filter(isUnseen);
  // Those that a rollback has opened again come first.
  const earlier = Math.max(
    0,
    now.instructions.findIndex((each) => !isUnseen(each)),
  );
  return { ...now, instructions: [...unseen.slice(0, earlier), ...kept, ...unseen.slice(earlier)] };
}
