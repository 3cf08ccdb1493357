import type { Requirement } from '../run/acceptance/shapes.ts';
import type { RunState } from '../run/state.ts';
import { fitsIn } from './tokens.ts';
import { allowedWindow } from './window.ts';

/** Where the tools find the spec when it is too long for the prompt. It is not part of the store. */
export const SPEC_PATH = '.tabwright/spec.md';

export function wholeSpec({ spec, followUps, requirements, retired }: RunState): string {
  const listOf = (heading: string, all: readonly Requirement[]): string[] =>
    all.length > 0 ? [[heading, ...all.map(({ text }) => `- ${text}`)].join('\n')] : [];
  return [
    spec,
    ...followUps.map((request) => `Later, the user asked for this:\n${request}`),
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
