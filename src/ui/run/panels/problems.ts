// What the Problems tab lists.
import { isBreaking, type AppProblem } from '../../../run/browsing.ts';
import type { LintError } from '../../../run/check.ts';
import type { Finding } from '../../../run/findings.ts';
import type { RunView } from '../run-view.svelte.ts';

export interface Problem {
  finding: Finding;
  /** Where it comes from, and what else to know of it. */
  about: string;
}

/** These have the Tests tab, or are listed from the linter's own report. */
const SHOWN_ELSEWHERE = ['failed', 'aborted', 'lint'];

export function findingOf(problem: AppProblem): Finding {
  const { kind, message, path, line, detail } = problem;
  const severity = isBreaking(problem) || kind === 'asset' ? 'failure' : kind === 'console' ? 'caveat' : 'note';
  return {
    kind: 'broken-app',
    severity,
    message: detail ? `${message}\n${detail}` : message,
    subject: message,
    path,
    line,
  };
}

export function problemsOf({ state: { check, findings }, previewProblems, isPlanning }: RunView): Problem[] {
  // A scaffold's empty page is nothing to fix.
  if (isPlanning) return [];
  const ofLint =
    (severity: Finding['severity'], aside: string) =>
    (error: LintError): Problem => {
      const { message, path, line, code, isPreexisting } = error;
      const finding: Finding = { kind: 'lint', severity: isPreexisting ? 'caveat' : severity, message, path, line };
      return { finding, about: `${code}${isPreexisting ? ', there before the run' : aside}` };
    };
  const blocking = findings.filter(({ severity, kind }) => severity === 'failure' && !SHOWN_ELSEWHERE.includes(kind));
  const seen = previewProblems
    .map(findingOf)
    .filter(({ subject }) => !blocking.some((each) => each.subject === subject));
  return [
    ...seen.map((finding) => ({ finding, about: 'in the preview' })),
    ...blocking.map((finding) => ({ finding, about: finding.kind.replaceAll('-', ' ') })),
    ...(check?.lint ?? []).map(ofLint('failure', '')),
    ...(check?.lintNotes ?? []).map(ofLint('note', ' (a note: the linter may be wrong)')),
  ];
}
