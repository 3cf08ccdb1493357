import { ACCEPTANCE, isAcceptance } from '../../run/acceptance/files.ts';
import { isBinary } from '../../run/binary.ts';
import { hasSeenAllOf } from '../../run/fold-views.ts';
import { clashingPath, isWithin, MAX_FILE_LENGTH, MAX_FILES, pathProblem } from '../../run/paths.ts';
import type { RunState } from '../../run/state.ts';
import { SPEC_PATH } from '../spec-file.ts';
import type { Caller } from './tool.ts';

/** Why the model may not write or delete this path, or null. */
export function whyProtected({ state, role }: Caller, path: string): string | null {
  if (path === SPEC_PATH) return 'the spec is read-only';
  const reason = role.whyReadOnly?.(path, state);
  if (reason) return reason;
  if (!role.isBlind && isAcceptance(state, path.replace(/^acceptance/i, ACCEPTANCE)))
    return `${ACCEPTANCE}/ is the examiner’s, and you can only read it`;
  if (state.locked.has(path)) return 'the user locked this file; change the other files to suit it';
  if (state.handEdited.has(path)) return 'the user edited this file; view it first, and keep their changes';
  return null;
}

/** Why this cannot be a new file beside the existing ones, or null. */
export function whyNotCreatable(
  path: string,
  existing: ReadonlyMap<string, unknown>,
  { origin }: RunState,
): string | null {
  const problem = pathProblem(path);
  if (problem) return problem;
  if (existing.size >= MAX_FILES) return `the project already has ${MAX_FILES} files`;
  const clash = clashingPath(path, existing.keys());
  if (clash) return `it clashes with ${clash}`;
  const folded = path.toLowerCase();
  const hidden = origin?.leftOut.find((each) => {
    const other = each.path.toLowerCase().replace(/\/$/, '');
    return other !== '' && (isWithin(folded, other) || isWithin(other, folded));
  });
  return hidden
    ? `${hidden.path} exists in the project’s folder, and was left out of the import (${hidden.reason})`
    : null;
}

/** Why this text cannot be stored, or null. */
export function whyNotStorable(text: string): string | null {
  if (text.length > MAX_FILE_LENGTH) return `a file holds at most ${MAX_FILE_LENGTH} characters`;
  return isBinary(text) ? 'only text can be written' : null;
}

const isEditedByHand = ({ handEdits }: RunState, path: string): boolean => handEdits.some((edit) => edit.path === path);

/** The user imported it, or has worked on it. */
export const isUsersFile = (state: RunState, path: string): boolean =>
  state.origin?.files.has(path) === true || isEditedByHand(state, path);

/** Why the whole of this file may not be replaced or deleted, or null. */
export function whyNotReplaceable(state: RunState, path: string, stored: string, isDeletion: boolean): string | null {
  if (isBinary(stored)) return isDeletion ? null : 'it is not UTF-8 text, so you cannot see what you would overwrite';
  const isTheirs = isDeletion ? isEditedByHand(state, path) : isUsersFile(state, path);
  if (!isTheirs || hasSeenAllOf(state, path) || stored.trim() === '') return null;
  return `it is the user’s file, and you have not viewed all of it. View it first${isDeletion ? '' : ', or use edit_file'}`;
}
