import { requirementFindings } from './acceptance/findings.ts';
import type { Finding } from './findings.ts';
import { programIsFinished, type RunState } from './state.ts';

/** `unchecked`: nothing is known of the work but that it ended. */
export const VERDICTS = ['green', 'caveats', 'failing', 'unchecked'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The one place that decides whether work passes. */
export function verdictOf(findings: readonly Finding[], isChecked = true): Verdict {
  const has = (wanted: Finding['severity']): boolean => findings.some(({ severity }) => severity === wanted);
  if (!isChecked) return 'unchecked';
  return has('failure') ? 'failing' : has('caveat') ? 'caveats' : 'green';
}

/** A skipped instruction met no gate. One that was to mend or examine something leaves a finding, which says as much. */
function skippedIn({ program }: RunState): Finding[] {
  return program.flatMap(({ id, outcome, mends, about }, index): Finding[] =>
    outcome === 'skipped' && !mends && !about
      ? [
          {
            kind: 'skipped',
            severity: 'caveat',
            message: `Step ${index + 1} was skipped.`,
            unit: 'instruction',
            instruction: id,
          },
        ]
      : [],
  );
}

/** A caveat on the work as a whole, such as that nothing changed, says nothing while that work goes on. */
const isAboutOutcome = ({ severity, due, path }: Finding): boolean =>
  severity === 'caveat' && due === 'end' && path === undefined;

/** What stands against a run: what was found in its files as they are now, and what its instructions were accepted with. */
export function findingsOf(state: RunState): Finding[] {
  // Those about the instruction under way count once it is accepted with them, or the run ends without it.
  const counts = (finding: Finding): boolean =>
    programIsFinished(state) || (finding.instruction === undefined && !isAboutOutcome(finding));
  const inFiles = state.checkIsCurrent ? state.findings.filter(counts) : [];
  const ofRequirements = state.checkIsCurrent && programIsFinished(state) ? requirementFindings(state) : [];
  return [...inFiles, ...ofRequirements, ...state.acceptedFindings, ...skippedIn(state)];
}
