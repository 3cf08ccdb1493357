// A custom project as its form holds it, and as a run's settings do.
import { z } from 'zod';
import { kindNamed } from '../../kinds/index.ts';
import { BUILDER, PLANNER, type RunSettings } from '../../run/settings.ts';

export const custom = z.object({
  planner: z.string(),
  builder: z.string(),
  /** Without it, all that the kind has. */
  tools: z.array(z.string()).optional(),
  /** If it is empty, the model plans. */
  program: z.array(z.string()),
});
export type Custom = z.infer<typeof custom>;

export function customOf({ kind, overrides = {}, program = [] }: RunSettings): Custom | undefined {
  const { [PLANNER]: planner, [BUILDER]: builder } = overrides;
  if (!planner && !builder) return undefined;
  const { prompts } = kindNamed(kind);
  return {
    planner: planner?.prompt ?? prompts.planner,
    builder: builder?.prompt ?? prompts.builder,
    tools: builder?.tools?.slice(),
    program: [...program],
  };
}

export function settingsOf({ planner, builder, tools, program }: Custom): Pick<RunSettings, 'overrides' | 'program'> {
  return {
    overrides: { [PLANNER]: { prompt: planner }, [BUILDER]: { prompt: builder, ...(tools && { tools }) } },
    program,
  };
}
