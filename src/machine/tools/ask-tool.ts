import { z } from 'zod';
import { MAX_QUESTION_LENGTH, MAX_QUESTIONS } from '../../run/dialogue.ts';
import type { RunState } from '../../run/state.ts';
import { describeIfRefused, refuseIfEarly } from './completion.ts';
import { defineTool, ok } from './tool.ts';

/** Only a user who reviews the plan is there to answer, and is asked once for each request. */
export const mayAskUser = ({ phase, settings, clarifications, followUps }: RunState): boolean =>
  phase === 'planning' && settings.needsApproval && clarifications.at(-1)?.request !== followUps.length;

export const askUser = defineTool({
  name: 'ask_user',
  description: `Before you plan, ask the user up to ${MAX_QUESTIONS} short questions. You can do so once.`,
  group: 'read',
  schema: z.object({ questions: z.array(z.string().trim().min(1).max(MAX_QUESTION_LENGTH)).min(1).max(MAX_QUESTIONS) }),
  isOffered: mayAskUser,
  run: ({ questions }, { state }) =>
    refuseIfEarly(state) ?? {
      ...ok('Asked.'),
      effects: [{ type: 'questioned', questions: questions.map((each) => each.toWellFormed()) }],
    },
  describe: describeIfRefused,
});
