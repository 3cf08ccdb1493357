import { z } from 'zod';
import { withIds } from '../../run/program.ts';
import { fitsIn } from '../tokens.ts';
import { windowOf } from '../window.ts';
import { describeIfRefused, refuseIfHinted } from './completion.ts';
import { defineTool, invalid, ok } from './tool.ts';

export const submitPlan = defineTool({
  name: 'submit_plan',
  description: 'Submit the instructions, in order.',
  group: null,
  schema: z.object({ instructions: z.array(z.string().trim().min(1)).min(1) }),
  run({ instructions }, { state }) {
    const refusal = refuseIfHinted(state);
    if (refusal) return refusal;
    const limit = state.settings.maxInstructions ?? Infinity;
    if (instructions.length > limit)
      return invalid(`That is ${instructions.length} instructions and the limit is ${limit}. Merge some; drop none.`);
    const room = Math.floor(windowOf(state) / 8);
    const tooLong = instructions.findIndex((text) => !fitsIn(text, room));
    if (tooLong >= 0) return invalid(`Instruction ${tooLong + 1} is over ${room} tokens. Shorten it.`);
    return {
      ...ok('Plan accepted.'),
      effects: [{ type: 'planned', instructions: withIds(instructions, state), by: 'model' }],
    };
  },
  describe: describeIfRefused,
});
