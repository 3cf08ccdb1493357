import type { RunState } from '../../../run/state.ts';
import { withCheck, type TestHistory } from '../../../run/test-history.ts';
import type { Evidence } from '../gate.ts';

/** The run's tests so far, with this check, which the run may or may not hold yet. */
export function historyIn({ files, report }: Evidence, { testHistory, check, checkIsCurrent }: RunState): TestHistory {
  // The gates get the report without the examiner's tests, which is a copy.
  return checkIsCurrent && check?.notes === report.notes ? testHistory : withCheck(testHistory, files, report);
}
