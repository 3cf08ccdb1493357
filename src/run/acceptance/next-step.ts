// What a run still owes its requirements once its program has ended.
import { EXAMINER, REPAIRER } from '../settings.ts';
import { programIsFinished, type RunState } from '../state.ts';
import type { Dispute } from './shapes.ts';
import { standingsOf, claimsById } from './standing.ts';

/** A step that adds instructions to the program. */
export type Extension =
  | { type: 'examine' | 'repair'; requirements: number[]; round?: number }
  | { type: 'rule'; requirements: number[]; disputed: string[] };
type AcceptanceStep = Extension | { type: 'list' | 'prove' };

/** The rounds of repair since anything else was built or first examined. Infinite if the user skipped one. */
function roundsUsed({ program }: RunState): number {
  const since = program.findLastIndex(
    ({ role, about }) => role !== REPAIRER && !(role === EXAMINER && about?.disputed),
  );
  return program
    .slice(since + 1)
    .reduce((most, { about, isDeclined }) => Math.max(most, isDeclined ? Infinity : (about?.round ?? 0)), 0);
}

export const isOpen = ({ ruling }: Dispute): boolean => ruling === null;

export function acceptanceStep(state: RunState): AcceptanceStep | null {
  const { settings, findings, files, program, disputes, proof } = state;
  if (!settings.acceptance || !state.isChecked || !programIsFinished(state) || !state.checkIsCurrent) return null;
  if (state.requirements.length + state.retired.length === 0) return { type: 'list' };
  // The examiner's tests would only fail for the same cause.
  if (findings.some(({ severity }) => severity === 'failure')) return null;

  const claims = claimsById(state);
  const unexamined = state.requirements.flatMap(({ id }) => (claims.has(id) ? [] : id));
  if (unexamined.length > 0) return { type: 'examine', requirements: unexamined };

  const failing = standingsOf(state).filter(({ broken }) => broken.length > 0);
  const broken = new Set(failing.flatMap((each) => each.broken.map(({ id }) => id)));
  const disputed = disputes.filter(isOpen).flatMap(({ test }) => (broken.has(test) ? test : []));
  const affected = failing.filter(({ tests }) => tests.some((id) => disputed.includes(id)));
  if (disputed.length > 0) return { type: 'rule', requirements: affected.map(({ id }) => id), disputed };

  // What the user has broken by hand is not repaired unasked.
  const round = program.at(-1)?.after === files ? roundsUsed(state) + 1 : Infinity;
  if (failing.length > 0 && round <= settings.acceptance.repairs)
    return { type: 'repair', requirements: failing.map(({ id }) => id), round };
  return proof ? null : { type: 'prove' };
}
