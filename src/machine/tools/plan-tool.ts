import { z } from 'zod';
import { MAX_REQUIREMENT_LENGTH, MAX_REQUIREMENTS } from '../../run/acceptance/shapes.ts';
import type { RunEvent } from '../../run/events.ts';
import { withIds } from '../../run/program.ts';
import { BUILDER } from '../../run/settings.ts';
import type { RunState } from '../../run/state.ts';
import { hasOwnTitle, shortened } from '../../run/title.ts';
import { latestRequest, withRequest } from '../acceptance/listing.ts';
import { fitsIn } from '../tokens.ts';
import { windowOf } from '../window.ts';
import { describeIfRefused, refuseIfHinted } from './completion.ts';
import { defineTool, invalid, ok, type Answer, type Tool, type ToolUse } from './tool.ts';

const plain = z.object({ instructions: z.array(z.string().trim().min(1)).min(1) });
const whole = plain.extend({
  requirements: z.array(z.string().trim().min(1).max(MAX_REQUIREMENT_LENGTH)).max(MAX_REQUIREMENTS).optional(),
  overrules: z.array(z.int()).optional(),
});
const titled = { title: z.string().optional() };
type Plan = z.infer<typeof whole> & { title?: string };

export const needsTitle = ({ spec, settings, followUps }: RunState): boolean =>
  settings.role === BUILDER && followUps.length === 0 && !hasOwnTitle(spec);

function listRequirements({ requirements: given = [], overrules = [] }: Plan, { state, kind }: ToolUse): RunEvent[] {
  if (!state.isChecked || kind.prompts.examiner === undefined) return [];
  const tidied = given.map((text) =>
    text
      .replace(/^(R|#)?\d+[.):]\s+/, '')
      .replaceAll(/\s+/g, ' ')
      .toWellFormed(),
  );
  // A run from before requirements were listed gets them all at once, if the examiner is turned on.
  if (state.followUps.length > 0 && state.requirements.length === 0) return [];
  const isOverruled = (id: number): boolean =>
    overrules.includes(id) && state.requirements.some((each) => each.id === id);
  const requirements = withRequest(state, latestRequest(state), tidied).filter(({ id }) => !isOverruled(id));
  return requirements.length > 0 ? [{ type: 'required', requirements, by: 'model' }] : [];
}

function run(plan: Plan, use: ToolUse): Answer {
  const [{ instructions }, { state }] = [plan, use];
  const refusal = refuseIfHinted(state);
  if (refusal) return refusal;
  const limit = state.settings.maxInstructions ?? Infinity;
  if (instructions.length > limit)
    return invalid(`That is ${instructions.length} instructions and the limit is ${limit}. Merge some; drop none.`);
  const room = Math.floor(windowOf(state) / 8);
  const tooLong = instructions.findIndex((text) => !fitsIn(text, room));
  if (tooLong >= 0) return invalid(`Instruction ${tooLong + 1} is over ${room} tokens. Shorten it.`);
  const title = shortened(plan.title ?? '');
  const planned: RunEvent = {
    type: 'planned',
    instructions: withIds(instructions, state),
    by: 'model',
    ...(title && { title }),
  };
  return { ...ok('Plan accepted.'), effects: [planned, ...listRequirements(plan, use)] };
}

const tool = {
  name: 'submit_plan',
  description: 'Submit the instructions, in order.',
  group: null,
  run,
  describe: describeIfRefused,
};

export const submitPlan = defineTool({ ...tool, schema: plain });
const withTitle = defineTool({ ...tool, schema: plain.extend(titled) });
const withRequirements = defineTool({ ...tool, schema: whole });
const withBoth = defineTool({ ...tool, schema: whole.extend(titled) });

/** It has only the parameters that this run has a use for. */
export function submitPlanFor(state: RunState): Tool {
  if (needsTitle(state)) return state.settings.acceptance ? withBoth : withTitle;
  return state.settings.acceptance ? withRequirements : submitPlan;
}
