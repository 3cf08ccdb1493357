import type { CodeDomain, RunSettings } from '../../run/settings.ts';

export const DOMAIN_LABELS: Record<RunSettings['domain'], { name: string; newFile: string }> = {
  python: { name: 'Python', newFile: 'tests/test_acceptance.py' },
  node: { name: 'Node', newFile: 'test/acceptance.test.js' },
  book: { name: 'Book', newFile: 'chapters/01-opening.md' },
  text: { name: 'Text', newFile: 'notes.md' },
};

/** The command that runs a script, and the files that it can run. */
export const SCRIPTS: Record<CodeDomain, { command: string; script: RegExp }> = {
  python: { command: 'python', script: /\.py$/ },
  node: { command: 'node', script: /(?<!\.d)\.[cm]?[jt]s$/ },
};
