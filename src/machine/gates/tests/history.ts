import type { RunState } from '../../../run/state.ts';
import { withCheck, type TestHistory } from '../../../run/test-history.ts';
import type { Evidence } from '../gate.ts';

/** The run's tests so far, with this check, which the run may or may not hold yet. */
export function historyIn({ files, report }: Evidence, { testHistory, check, checkIsCurrent }: RunState): TestHistory {
  return check === report && checkIsCurrent ? testHistory : withCheck(testHistory, files, report);
}
