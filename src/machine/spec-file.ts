import type { RunState } from '../run/state.ts';
import { fitsIn } from './tokens.ts';
import { allowedWindow } from './window.ts';

/** Where the tools find the spec when it is too long for the prompt. It is not part of the store. */
export const SPEC_PATH = '.tabwright/spec.md';

export function wholeSpec({ spec, followUps }: RunState): string {
  return [spec, ...followUps.map((request) => `Later, the user asked for this:\n${request}`)].join('\n\n');
}

/** Planning has no files to hold and needs every requirement, so the spec may take more of its window. */
export function specFitsPrompt(state: RunState): boolean {
  return fitsIn(wholeSpec(state), allowedWindow(state) / (state.phase === 'planning' ? 2.5 : 4));
}
