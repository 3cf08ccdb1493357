import { DOMAINS } from '../../machine/domains/index.ts';
import type { RunSettings } from '../../run/settings.ts';
import { DOMAIN_LABELS } from './domain-labels.ts';

/** A Flask app may hold a package.json, and a Node tool a Python script. So tests count first, and sources last. */
export function detectDomain(paths: readonly string[]): RunSettings['domain'] {
  const count = (pattern: RegExp): number => paths.filter((path) => pattern.test(path)).length;
  const leadsOfNode = [
    count(DOMAINS.node.testFile) - count(DOMAINS.python.testFile),
    count(/^package\.json$/) - count(/^(requirements\.txt|pyproject\.toml|setup\.py)$/),
    Math.sign(count(DOMAIN_LABELS.node.script)) - Math.sign(count(DOMAIN_LABELS.python.script)),
  ];
  return (leadsOfNode.find((lead) => lead !== 0) ?? 0) > 0 ? 'node' : 'python';
}
