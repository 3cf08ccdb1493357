// What our own check of a received run says about the sender's.
import type { CheckReport } from './check.ts';

const outcomesOf = ({ tests, lint }: CheckReport): string =>
  JSON.stringify([lint.length, tests.map(({ id, outcome }) => `${outcome} ${id}`).sort()]);

export const agree = (ours: CheckReport, claimed: CheckReport): boolean => outcomesOf(ours) === outcomesOf(claimed);

/** Why our check can neither confirm nor refute the sender's, and what to do about it; or null if it can. */
export function whyInconclusive(ours: CheckReport, claimed: CheckReport | null): string | null {
  if (claimed && agree(ours, claimed)) return null;
  const moreTime = 'Raise the check time limit in Settings, and try again.';
  if (ours.aborted?.includes('Timed out')) return `Time ran out before the checks ended (${ours.aborted}). ${moreTime}`;
  if (ours.aborted !== null)
    return `The checks broke off (${ours.aborted}). Try again, or export the files and test them yourself.`;
  if (ours.lacksPackages)
    return 'Some of its packages could not be fetched. Check the network and the package index in Settings, and try again.';
  return ours.isPartial && claimed && !claimed.isPartial
    ? `Only some of its checks could run in time. ${moreTime}`
    : null;
}
