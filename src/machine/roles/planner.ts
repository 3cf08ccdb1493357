import { PLANNER } from '../../run/settings.ts';
import type { RunState } from '../../run/state.ts';
import type { KindRules } from '../kind.ts';
import { submitPlan } from '../tools/plan-tool.ts';
import type { Role } from './role.ts';

function task({ settings, followUps, origin }: RunState, { prompts }: KindRules): string {
  const { maxInstructions, overrides } = settings;
  const size =
    maxInstructions === null ? 'as many instructions as it needs' : `at most ${maxInstructions} instructions`;
  if (followUps.length > 0)
    return `The project is built. Plan only the user's latest request, at the end of the spec, in ${size}.`;
  if (origin) return `Look at the code first, then plan the change in ${size}.`;
  const scaffold = overrides?.[PLANNER] ? undefined : prompts.scaffold;
  return `Plan this project in ${size}. ${scaffold ?? ''}`.trim();
}

export const planner: Role = {
  name: PLANNER,
  prompt: ({ prompts }) => prompts.planner,
  task,
  may: ['read'],
  sees: ['spec', 'files', 'summary'],
  finish: submitPlan,
};
