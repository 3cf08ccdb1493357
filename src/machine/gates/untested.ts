import { countTests } from '../../run/check.ts';
import { currentInstruction } from '../../run/state.ts';
import type { Gate } from './gate.ts';

export const untested: Gate = {
  kind: 'untested',
  find({ report, run }) {
    const { passed, failed } = countTests(report);
    if (passed > 0) return [];
    // A folder has nothing but its tests to vouch for it, and no model that could add one.
    if (!run) return failed > 0 ? [] : [{ severity: 'failure', message: 'No test ran, which is not a pass.' }];
    const instruction = currentInstruction(run);
    if (!instruction) return [{ severity: 'caveat', message: 'No test passes.' }];
    const message = `No test passed at the end of instruction ${run.current + 1}.`;
    return [{ severity: 'caveat', message, unit: 'instruction', instruction: instruction.id }];
  },
  refusal: () =>
    'No test runs and passes. Add tests. If there is nothing to test yet, complete again: the user will see this instruction as untested.',
};
