import { PLANNER } from '../../run/settings.ts';
import type { RunState } from '../../run/state.ts';
import { readRequirements } from '../acceptance/from-spec.ts';
import { latestRequest } from '../acceptance/listing.ts';
import type { KindRules } from '../kind.ts';
import { linesIn } from '../room-left.ts';
import { linesThatFit } from '../tokens.ts';
import { mayAskUser } from '../tools/ask-tool.ts';
import { needsTitle, submitPlan, submitPlanFor } from '../tools/plan-tool.ts';
import { noticeRoom, windowOf } from '../window.ts';
import type { Role } from './role.ts';

function planTask({ settings, followUps, origin }: RunState, { prompts }: KindRules): string {
  const { maxInstructions, overrides } = settings;
  const size =
    maxInstructions === null ? 'as many instructions as it needs' : `at most ${maxInstructions} instructions`;
  if (followUps.length > 0)
    return `The project is built. Plan only the user's latest request, at the end of the spec, in ${size}.`;
  if (origin) return `Look at the code first, then plan the change in ${size}.`;
  const scaffold = overrides?.[PLANNER] ? undefined : prompts.scaffold;
  return `Plan this project in ${size}. ${scaffold ?? ''}`.trim();
}

/** Past this, a step is too much to follow, to check in one piece or to roll back. */
const MAX_LINES = 800;

/** Each instruction costs a context, and one that overfills its context costs several. */
function sizeTask(state: RunState, { testFile }: KindRules): string[] {
  if (!testFile || state.settings.overrides?.[PLANNER]) return [];
  const lines = Math.min(linesIn(windowOf(state) / 2), MAX_LINES);
  return [`An instruction has room for about ${lines} lines of code and tests. Use as few as that allows.`];
}

const LIST =
  'Also give `requirements`: each thing that a user can check, as one sentence that stands alone, with its limits and exact names. Keep the spec’s own items and their order, and add what its prose asks for. Leave out what is out of scope, how the code is to be written or packaged, and the README unless the spec asks for it.';

function requirementsTask(state: RunState): string[] {
  const { settings, requirements, followUps } = state;
  if (!settings.acceptance) return [];
  const asked = readRequirements(latestRequest(state)).form === 'list' ? [] : [LIST];
  if (followUps.length === 0) return asked;
  const known = linesThatFit(
    requirements.map(({ id, text }) => `${id}. ${text}`),
    noticeRoom(state) * 2,
  );
  return [
    ...asked.map((text) => `${text} Give only those of the latest request.`),
    `These are required already. If the request contradicts one, put its number in \`overrules\`.\n${known}`,
  ];
}

const ASK =
  'If the spec leaves open something that would change what you build, call ask_user first. Ask in the user’s words, and never about what a sensible default settles.';

const extraTasks = (state: RunState): string[] => [
  ...(needsTitle(state) ? ['Also give a `title` for it, of two to four words.'] : []),
  ...(mayAskUser(state) ? [ASK] : []),
];

export const planner: Role = {
  name: PLANNER,
  prompt: ({ prompts }) => prompts.planner,
  task: (state, kind) =>
    [planTask(state, kind), ...sizeTask(state, kind), ...requirementsTask(state), ...extraTasks(state)].join('\n'),
  may: ['read'],
  sees: ['spec', 'files', 'code', 'summary'],
  finish: submitPlan,
  finishFor: submitPlanFor,
};
