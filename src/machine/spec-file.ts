import { group } from 'd3-array';
import type { Requirement } from '../run/acceptance/shapes.ts';
import type { Clarification } from '../run/dialogue.ts';
import type { RunState } from '../run/state.ts';
import { fitsIn } from './tokens.ts';
import { allowedWindow } from './window.ts';

/** Where the tools find the spec when it is too long for the prompt. It is not part of the store. */
export const SPEC_PATH = '.tabwright/spec.md';

function describeAnswers({ questions, answers }: Clarification): string[] {
  const lines = questions.flatMap((question, at) => (answers?.[at] ? `- ${question}\n  ${answers[at]}` : []));
  return lines.length > 0 ? [['The user answered these questions:', ...lines].join('\n')] : [];
}

export function wholeSpec({ spec, followUps, clarifications, requirements, retired }: RunState): string {
  const byRequest = group(clarifications, ({ request }) => request);
  const answersTo = (request: number): string[] => (byRequest.get(request) ?? []).flatMap(describeAnswers);
  const listOf = (heading: string, all: readonly Requirement[]): string[] =>
    all.length > 0 ? [[heading, ...all.map(({ text }) => `- ${text}`)].join('\n')] : [];
  return [
    spec,
    ...answersTo(0),
    ...followUps.flatMap((request, at) => [`Later, the user asked for this:\n${request}`, ...answersTo(at + 1)]),
    ...listOf(
      'The user also requires this, whatever is said above:',
      requirements.filter(({ isUsers }) => isUsers),
    ),
    ...listOf(
      'The user no longer requires this:',
      retired.filter(({ by }) => by === 'user'),
    ),
  ].join('\n\n');
}

/** Planning has no files to hold and needs every requirement, so the spec may take more of its window. */
export function specFitsPrompt(state: RunState): boolean {
  return fitsIn(wholeSpec(state), allowedWindow(state) / (state.phase === 'planning' ? 2.5 : 4));
}
