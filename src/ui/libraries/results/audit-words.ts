import type { Symptom } from '../../../experiments/libraries/outcomes.ts';
import type { Diagnosis } from '../../../run/diagnosis.ts';

export const SYMPTOM_NAMES: Record<Symptom, string> = { failed_tests: 'Failed tests', excess_code: 'Excess code' };

/** Each colour is dark enough for white text, in either theme. */
export const CAUSE_LOOKS: Record<Diagnosis['cause'], { name: string; meaning: string; colour: string }> = {
  coverage: { name: 'Coverage', meaning: 'The library has nothing near what was needed.', colour: '#2a5fb0' },
  correctness: {
    name: 'Correctness',
    meaning: 'It has it, with a bug, a misleading error or a slow path.',
    colour: '#b8352f',
  },
  rigidity: { name: 'Rigidity', meaning: 'It nearly fits, and cannot be adapted.', colour: '#7c48b5' },
  verbosity: { name: 'Verbosity', meaning: 'It fits, at the price of much code.', colour: '#966300' },
  underused: { name: 'Underused', meaning: 'A simpler way existed, and the implementer missed it.', colour: '#1b776a' },
};
