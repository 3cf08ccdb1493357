// When failing requirements hold up a builder's completion.
import { findingOn, UNMET } from '../../run/acceptance/findings.ts';
import { isOpen } from '../../run/acceptance/next-step.ts';
import { standingsOf, type Standing } from '../../run/acceptance/standing.ts';
import { testsWith } from '../../run/check.ts';
import { currentInstruction, type RunState } from '../../run/state.ts';
import type { Refusal } from '../gates/enforce.ts';
import { linesThatFit } from '../tokens.ts';
import { noticeRoom } from '../window.ts';

const ADVICE = 'Make the code meet the requirement. If a test contradicts the spec, call dispute_test.';

/** One that it has broken always does. One that it is to repair does so once. A disputed test waits for its ruling. */
export function refusalForRequirements(state: RunState): Refusal | null {
  const disputed = new Set(state.disputes.filter(isOpen).map(({ test }) => test));
  const hadPassed = new Set(testsWith(state.accepted, 'passed').map(({ id }) => id));
  const failing = standingsOf(state).filter(({ broken }) => broken.some(({ id }) => !disputed.has(id)));
  const isBroken = ({ broken }: Standing): boolean => broken.some(({ id }) => hadPassed.has(id) && !disputed.has(id));
  const toRepair = state.effort.warned.has(UNMET) ? [] : (currentInstruction(state)?.about?.requirements ?? []);
  const told = failing.filter((each) => isBroken(each) || toRepair.includes(each.id));
  if (told.length === 0) return null;
  const lines = linesThatFit(
    told.map((each) => findingOn(each).message),
    noticeRoom(state),
  );
  const last = told.some(isBroken) ? '' : ' If you cannot meet it, complete again: the user will see it failing.';
  return { kind: UNMET, warned: [], text: `${lines}\n${ADVICE}${last}`, showsCheck: false };
}
