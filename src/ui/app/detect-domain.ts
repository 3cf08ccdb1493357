import { isTestFile } from '../../machine/domains/index.ts';
import type { CodeDomain } from '../../run/settings.ts';
import { SCRIPTS } from './domain-labels.ts';

/** A Flask app may hold a package.json, and a Node tool a Python script. So tests count first, and sources last. */
export function detectDomain(paths: readonly string[]): CodeDomain {
  const count = (pattern: RegExp): number => paths.filter((path) => pattern.test(path)).length;
  const countTests = (domain: CodeDomain): number => paths.filter((path) => isTestFile(path, domain)).length;
  const leadsOfNode = [
    countTests('node') - countTests('python'),
    count(/^package\.json$/) - count(/^(requirements\.txt|pyproject\.toml|setup\.py)$/),
    Math.sign(count(SCRIPTS.node.script)) - Math.sign(count(SCRIPTS.python.script)),
  ];
  return (leadsOfNode.find((lead) => lead !== 0) ?? 0) > 0 ? 'node' : 'python';
}
