import { countTests, fileOf, type TestResult } from '../../run/check.ts';
import { isJourney } from '../../run/journeys.ts';
import { currentInstruction } from '../../run/state.ts';
import type { Found, Gate } from './gate.ts';

const ONLY_JOURNEYS: Found = {
  severity: 'caveat',
  message: 'Only journeys ran, so the project’s own test command has no test to run.',
  due: 'end',
};

export const untested: Gate = {
  kind: 'untested',
  find({ report, run }) {
    const { passed, failed } = countTests(report);
    const isOwn = ({ id, outcome }: TestResult): boolean => outcome !== 'skipped' && !isJourney(fileOf(id));
    if (passed > 0) return report.tests.some(isOwn) ? [] : [ONLY_JOURNEYS];
    // A folder has nothing but its tests to vouch for it, and no model that could add one.
    if (!run) return failed > 0 ? [] : [{ severity: 'failure', message: 'No test ran, which is not a pass.' }];
    const instruction = currentInstruction(run);
    if (!instruction) return [{ severity: 'caveat', message: 'No test passes.' }];
    const message = `No test passed at the end of step ${run.current + 1}.`;
    return [{ severity: 'caveat', message, unit: 'instruction', instruction: instruction.id }];
  },
  refusal: ([first]) =>
    first?.message === ONLY_JOURNEYS.message
      ? `${ONLY_JOURNEYS.message} Add tests.`
      : 'No test runs and passes. Add tests. If there is nothing to test yet, complete again: the user will see this instruction as untested.',
};
