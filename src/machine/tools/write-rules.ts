import { isBinary } from '../../run/binary.ts';
import { clashingPath, MAX_FILE_LENGTH, MAX_FILES, pathProblem } from '../../run/paths.ts';
import { SPEC_PATH } from '../spec-file.ts';
import { findElision } from './elision.ts';
import type { Caller } from './tool.ts';

/** Why the model may not write or delete this path, or null. */
export function whyProtected({ state, role }: Caller, path: string): string | null {
  if (path === SPEC_PATH) return 'the spec is read-only';
  const reason = role.whyReadOnly?.(path, state);
  if (reason) return reason;
  if (state.locked.has(path)) return 'the user locked this file; change the other files to suit it';
  if (state.handEdited.has(path)) return 'the user edited this file; view it first, and keep their changes';
  return null;
}

/** Why this cannot be a new file beside the existing ones, or null. */
export function whyNotCreatable(path: string, existing: ReadonlyMap<string, unknown>): string | null {
  const problem = pathProblem(path);
  if (problem) return problem;
  if (existing.size >= MAX_FILES) return `the project already has ${MAX_FILES} files`;
  const clash = clashingPath(path, existing.keys());
  return clash && `it clashes with ${clash}`;
}

/** Why this content may not replace the old, or null. */
export function whyNotWritable(oldText: string | null, newText: string): string | null {
  if (newText.length > MAX_FILE_LENGTH) return `a file holds at most ${MAX_FILE_LENGTH} characters`;
  if (isBinary(newText)) return 'only text can be written';
  const comment = oldText === null ? null : findElision(oldText, newText);
  return (
    comment &&
    `the comment "${comment}" stands in for code that would be lost. The file is unchanged. Use edit_file, or write all of it`
  );
}
