import { ACCEPTANCE_README, MODEL_WRITTEN } from '../../run/acceptance/files.ts';
import type { KindRules } from '../kind.ts';

/** It goes in with the examiner's first file. */
export const readmeFor = ({ prompts }: KindRules): [path: string, content: string] => [
  ACCEPTANCE_README,
  `# Acceptance tests

${MODEL_WRITTEN} from the spec, without seeing the project's function bodies or its other tests. ${prompts.acceptanceReadme ?? ''}
`,
];
