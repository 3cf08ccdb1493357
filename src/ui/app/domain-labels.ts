import type { RunSettings } from '../../run/settings.ts';

interface Labels {
  name: string;
  /** The command that runs a script, and the files that it can run. */
  command: string;
  script: RegExp;
  exampleTest: string;
}

export const DOMAIN_LABELS: Record<RunSettings['domain'], Labels> = {
  python: { name: 'Python', command: 'python', script: /\.py$/, exampleTest: 'tests/test_acceptance.py' },
  node: { name: 'Node', command: 'node', script: /(?<!\.d)\.[cm]?[jt]s$/, exampleTest: 'test/acceptance.test.js' },
};
