import { keyOf, type Finding } from '../../run/findings.ts';
import type { KindRules } from '../kind.ts';
import { dropped } from './dropped.ts';
import { aborted, failed, lint, preexisting } from './failures.ts';
import type { Evidence, Gate } from './gate.ts';
import { locked } from './locked.ts';
import { untested } from './untested.ts';

/** In the order in which the model hears of them. */
const GATES: Gate[] = [failed, lint, aborted, locked, dropped, untested, preexisting];

export const gatesOf = ({ gates = [] }: KindRules): Gate[] => [...GATES, ...gates];

/** What every gate finds, and then what the checker itself has to say. */
export async function runGates(kind: KindRules, given: Omit<Evidence, 'layout'>): Promise<Finding[]> {
  const evidence = { ...given, layout: kind };
  const found = await Promise.all(
    gatesOf(kind).map(async (gate) => (await gate.find(evidence)).map((each) => ({ kind: gate.kind, ...each }))),
  );
  const { findings = [], notes } = evidence.report;
  return [
    ...found.flat(),
    ...findings,
    ...notes.map((message): Finding => ({ kind: 'runtime', severity: 'note', message })),
  ];
}

/** The keys of the findings that the run was accepted with, and that no longer hold. */
export function clearedIn(kind: KindRules, given: Omit<Evidence, 'layout'>): string[] {
  const evidence = { ...given, layout: kind };
  const gates = new Map(gatesOf(kind).map((gate) => [gate.kind, gate]));
  const accepted = evidence.run?.acceptedFindings ?? [];
  return accepted.filter((finding) => gates.get(finding.kind)?.holds?.(finding, evidence) === false).map(keyOf);
}
