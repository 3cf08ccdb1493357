import { z } from 'zod';
import { accept, describeIfRefused, refuseIfEarly } from '../tools/completion.ts';
import { defineTool } from '../tools/tool.ts';
import type { Role } from './role.ts';

const submitAnswer = defineTool({
  name: 'submit_answer',
  description: 'Give the user your answer.',
  group: null,
  schema: z.object({ answer: z.string().trim().min(1) }),
  run: ({ answer }, { state }) => refuseIfEarly(state) ?? accept({ summary: answer }),
  describe: describeIfRefused,
});

/** Answers the user's question about a run, and changes nothing. */
export const adviser = {
  name: 'adviser',
  prompt: `You answer a user's question about a project that a model has built for them, or is building.
- You can read its files, and can neither change nor run them. Read what you need, and do not guess.
- Answer briefly, in plain sentences with no Markdown, and name the files and lines that you mean.
- If the user wants a change, say what you would change. They can then ask for it.
- Finish with submit_answer.`,
  task: ({ program }) => program[0]?.text ?? '',
  may: ['read'],
  sees: ['spec', 'files'],
  numbersLines: true,
  finish: submitAnswer,
  maxReplies: 12,
} satisfies Role;
