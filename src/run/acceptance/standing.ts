// How each requirement stands. It is derived from the log, so no list of statuses can disagree with the evidence.
import { fileOf, type CheckReport, type TestResult } from '../check.ts';
import type { Features } from '../evaluation.ts';
import type { RunState } from '../state.ts';
import { isAcceptance } from './files.ts';
import type { Claim, Requirement } from './shapes.ts';

export interface Standing extends Requirement {
  status: 'proven' | 'failing' | 'unproven';
  tests: string[];
  /** Those of its tests that do not pass. One that did not run is here as skipped. */
  broken: TestResult[];
  /** A whole sentence. Empty if it is proven. */
  reason: string;
}

export function claimsById({ claims, requirements }: RunState): Map<number, Claim> {
  const texts = new Map(requirements.map(({ id, text }) => [id, text]));
  return new Map(
    claims.flatMap((each) => (texts.get(each.requirement) === each.text ? [[each.requirement, each]] : [])),
  );
}

const resultsOf = (check: CheckReport | null): Map<string, TestResult> =>
  new Map(check?.tests.map((test) => [test.id, test]));

function brokenAmong(ids: readonly string[], results: Map<string, TestResult>): TestResult[] {
  return ids.flatMap((id): TestResult[] => {
    const whole = results.get(fileOf(id));
    const missing = { id, outcome: 'skipped', path: fileOf(id), line: null } as const;
    const result = results.get(id) ?? (whole?.outcome === 'failed' ? { ...whole, id } : missing);
    return result.outcome === 'passed' ? [] : [result];
  });
}

/** By the requirement's text, the reason of a judge who found it unmet. */
export function unmetIn(
  features: Features | null | undefined,
): Map<string, NonNullable<Features['requirements'][0]['verdict']>> {
  return new Map(
    features?.requirements.flatMap(({ text, verdict }) => (verdict?.implemented === false ? [[text, verdict]] : [])),
  );
}

function whyUnproven(state: RunState, claim: Claim | undefined, seen: ReadonlySet<string>, isHeldUp: boolean): string {
  const { settings, proof, checkIsCurrent } = state;
  if (!settings.acceptance) return 'The examiner was turned off.';
  if (!claim) return isHeldUp ? 'It is examined once the checks pass.' : 'It has not been examined yet.';
  if (claim.struck?.length) return `Its test “${claim.struck.join('”, “')}” was struck.`;
  if (claim.untestable !== undefined) return `The examiner could not test it: ${claim.untestable}`;
  if (claim.tests.length === 0) return 'The examiner gave no usable test for it.';
  if (!checkIsCurrent) return 'Its tests have not run on the files as they are now.';
  if (!proof)
    return `Its tests pass, and ${isHeldUp ? 'faults are planted once the checks do' : 'no fault has been planted yet'}.`;
  if (claim.tests.some((id) => seen.has(id))) return '';
  return proof.obstacle !== undefined
    ? `Its tests pass, and no fault could be planted. ${proof.obstacle}`
    : 'Its tests pass, but none was seen to fail under a planted fault, so they may pass whatever the code does.';
}

export function standingsOf(state: RunState): Standing[] {
  const { requirements, check, checkIsCurrent, settings, evaluation } = state;
  const [claims, results, unmet] = [claimsById(state), resultsOf(check), unmetIn(evaluation.features)];
  const seen = new Set(state.proof?.seen.map(({ test }) => test));
  const isHeldUp = checkIsCurrent && state.findings.some(({ severity }) => severity === 'failure');
  return requirements.map((requirement): Standing => {
    const claim = settings.acceptance && claims.get(requirement.id);
    const tests = claim?.tests ?? [];
    const broken = checkIsCurrent ? brokenAmong(tests, results) : [];
    const [first] = broken;
    const fate = first?.outcome === 'failed' ? `fails${first.message ? `: ${first.message}` : '.'}` : 'no longer runs.';
    const judged = unmet.get(requirement.text);
    const failure = first ? `The test “${first.id}” ${fate}` : judged && `A judge found it unmet: ${judged.reason}`;
    const reason = failure ?? whyUnproven(state, claim, seen, isHeldUp);
    return { ...requirement, status: failure ? 'failing' : reason ? 'unproven' : 'proven', tests, broken, reason };
  });
}

/** The examiner's tests that fail, and that no requirement on the list has. */
export function strayFailures(state: RunState, claims = [...claimsById(state).values()]): TestResult[] {
  const claimed = new Set(claims.flatMap(({ tests }) => tests.flatMap((id) => [id, fileOf(id)])));
  return (state.check?.tests ?? []).filter(
    ({ id, outcome }) => outcome === 'failed' && isAcceptance(state, fileOf(id)) && !claimed.has(id),
  );
}
