import { fileOf } from '../../../run/check.ts';
import { keyOf } from '../../../run/findings.ts';
import { currentInstruction, type RunState } from '../../../run/state.ts';
import type { Evidence, Found, Gate } from '../gate.ts';

/**
 * For findings that rest on the run's history. Each is kept with the instruction that was accepted with it, so that it
 * survives in a link that holds no history.
 */
export function lasting(
  kind: string,
  find: (evidence: Evidence, run: RunState) => Promise<Found[]>,
): Pick<Gate, 'find' | 'holds'> {
  const answers = new WeakMap<Evidence, Promise<Found[]>>();
  function all(evidence: Evidence): Promise<Found[]> {
    const { run, report } = evidence;
    // An aborted check hides tests without removing them.
    const found = answers.get(evidence) ?? (run && !report.aborted ? find(evidence, run) : Promise.resolve([]));
    answers.set(evidence, found);
    return found;
  }
  return {
    async find(evidence) {
      const { run } = evidence;
      const [known, instruction] = [new Set(run?.acceptedFindings.map(keyOf)), run && currentInstruction(run)];
      const fresh = (await all(evidence)).filter((each) => !known.has(keyOf({ kind, ...each })));
      return fresh.map((each) =>
        instruction && each.severity !== 'note' ? { ...each, instruction: instruction.id } : each,
      );
    },
    async holds({ subject = '' }, evidence) {
      const { run, report } = evidence;
      const path = fileOf(subject);
      const isHidden =
        report.aborted !== null || report.tests.some(({ id, outcome }) => id === path && outcome === 'failed');
      if (isHidden || (await all(evidence)).some((each) => each.subject === subject && each.severity !== 'note'))
        return true;
      // Without the history, only the test's return shows that it no longer holds.
      const isBack =
        kind === 'dropped' && report.tests.some(({ id, outcome }) => id === subject && outcome === 'passed');
      return !isBack && run?.inherited.includes(keyOf({ kind, subject })) === true;
    },
  };
}
