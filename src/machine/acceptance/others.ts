// The tests that an examiner finds in place, and that are not its to change.
import { group } from 'd3-array';
import { isAcceptance } from '../../run/acceptance/files.ts';
import { claimsById } from '../../run/acceptance/standing.ts';
import { fileOf, type CheckReport } from '../../run/check.ts';
import type { FileTree } from '../../run/contents.ts';
import { isJourney } from '../../run/journeys.ts';
import { currentInstruction, type RunState } from '../../run/state.ts';
import type { CodeReader } from '../code-reader.ts';
import { idsByTest } from '../gates/tests/declared.ts';

const outcomesIn = (report: CheckReport | null | undefined): Map<string, string> =>
  new Map(report?.tests.map(({ id, outcome }) => [id, outcome]));

/** In a ruling, the disputed tests. Otherwise those of its own requirements, and of any that have changed or gone. */
function amendable(state: RunState): Set<string> {
  const { requirements = [], disputed } = currentInstruction(state)?.about ?? {};
  const current = claimsById(state);
  const own = state.claims.filter(({ requirement }) => requirements.includes(requirement) || !current.has(requirement));
  return new Set(disputed ?? own.flatMap(({ tests }) => tests));
}

/** By id, the requirement that each checks. */
export function othersTests(state: RunState): Map<string, number> {
  const [own, before] = [amendable(state), outcomesIn(currentInstruction(state)?.before?.check)];
  const isOthers = (id: string): boolean => !own.has(id) && (before.get(id) ?? 'skipped') !== 'skipped';
  return new Map(
    [...claimsById(state).values()].flatMap(({ requirement, tests }) =>
      tests.filter(isOthers).map((id) => [id, requirement] as const),
    ),
  );
}

/** Those of them that end as they did, which the examiner need not hear of. */
export function undisturbed(state: RunState, report: CheckReport): Set<string> {
  const [before, now] = [outcomesIn(currentInstruction(state)?.before?.check), outcomesIn(report)];
  return new Set([...othersTests(state).keys()].filter((id) => before.get(id) === now.get(id)));
}

/** What each test does and asserts, through its helpers and wherever it stands in its file. */
async function meaningsIn(files: FileTree, ids: string[], code: CodeReader): Promise<Map<string, string>> {
  const meanings = new Map<string, string>();
  for (const [path, inFile] of group(ids, fileOf)) {
    if (isJourney(path)) for (const id of inFile) meanings.set(id, files.get(path) ?? '');
    else
      for (const [{ steps, assertions }, own] of idsByTest((await code.tests(files, path)) ?? [], inFile)) {
        const meaning = JSON.stringify([steps, assertions], (key, value: unknown) => (key === 'line' ? 0 : value));
        for (const id of own) meanings.set(id, meaning);
      }
  }
  return meanings;
}

/** One sentence for each of them that the examiner has changed, removed, or made to end another way. */
export async function disturbances(state: RunState, report: CheckReport, code: CodeReader): Promise<string[]> {
  const { files: then = state.files } = currentInstruction(state)?.before ?? {};
  const [others, same, now] = [othersTests(state), undisturbed(state, report), outcomesIn(report)];
  const ids = [...others.keys(), ...amendable(state)];
  const [was, is] = [await meaningsIn(then, ids, code), await meaningsIn(state.files, ids, code)];
  // The cases of one test are amended together.
  const amended = new Set([...amendable(state)].flatMap((id) => was.get(id) ?? []));
  const isEditedByHand = [...state.files].some(([path, hash]) => !isAcceptance(state, path) && then.get(path) !== hash);
  return [...others].flatMap(([id, requirement]) => {
    const isGone = (now.get(id) ?? 'skipped') === 'skipped';
    const isChanged = was.get(id) !== is.get(id) || (!same.has(id) && !isEditedByHand);
    const isSibling = amended.has(was.get(id) ?? '');
    return isGone || (isChanged && !isSibling)
      ? `“${id}” checks requirement ${requirement}, and is not yours to change. It must be, and end, as it did before.`
      : [];
  });
}
