// How a tab's edit joins a library that another tab may have changed since.
import { newId } from '../../run/experiment-store.ts';
import { freeName } from '../free-name.ts';
import { jobId } from '../job.ts';
import type { OwnLibrary, OwnProblem } from './own-library.ts';

export type Source = Omit<OwnLibrary, 'problems'>;

/** What an admission is of. */
export const textOf = ({ name, instruction, reference, cases }: OwnProblem): string =>
  jobId(name, instruction, reference, cases);

export const isSameSource = (one: Source, other: Source): boolean =>
  JSON.stringify([one.name, one.language, one.requirements]) ===
    JSON.stringify([other.name, other.language, other.requirements]) &&
  one.files.length === other.files.length &&
  one.files.every(([path, text], index) => other.files[index]?.[0] === path && other.files[index][1] === text);

export interface Edit {
  /** The library and the problem as the tab last saw them stored. A new problem has no `before`. */
  source: Source;
  before: OwnProblem | undefined;
  after: OwnProblem;
}

/** Where both tabs wrote in one problem, the other's text becomes a problem of its own, which is `copy`. */
export function withEdit(
  stored: OwnLibrary,
  { source, before, after }: Edit,
): { library: OwnLibrary; copy: OwnProblem | null } {
  const { problems } = stored;
  const edited = after.admitted && !isSameSource(stored, source) ? { ...after, admitted: null } : after;
  const theirs = problems.find(({ id }) => id === edited.id);
  const isChanged = (problem: OwnProblem): boolean => !before || textOf(problem) !== textOf(before);
  const inPlace = (...replacing: OwnProblem[]): OwnLibrary => ({
    ...stored,
    problems: problems.flatMap((problem) => (problem === theirs ? replacing : problem)),
  });
  if (!theirs)
    return { library: isChanged(edited) ? { ...stored, problems: [...problems, edited] } : stored, copy: null };
  if (!isChanged(theirs) || textOf(theirs) === textOf(edited)) return { library: inPlace(edited), copy: null };
  if (!isChanged(edited)) return { library: stored, copy: null };
  const names = problems.map(({ name }) => name);
  const name = freeName(`${theirs.name.slice(0, 45) || 'problem'}-other-tab`, names, '-');
  const copy = { ...theirs, id: newId(), name, admitted: null, draft: null };
  return { library: inPlace(edited, copy), copy };
}
