import { withoutAcceptance } from '../../run/acceptance/files.ts';
import type { GatedCheck } from '../../run/check.ts';
import { keyOf, type Finding } from '../../run/findings.ts';
import type { Syntax } from '../../run/syntax.ts';
import { CodeReader } from '../code-reader.ts';
import type { KindRules } from '../kind.ts';
import { brokenApp, deadLinks, notSeen } from './app.ts';
import { deleted } from './deleted.ts';
import { aborted, failed, lint, lintNotes, preexisting, unchecked } from './failures.ts';
import type { Evidence, Gate } from './gate.ts';
import { interference } from './interference.ts';
import { locked } from './locked.ts';
import { stubs } from './stubs.ts';
import { dropped } from './tests/dropped.ts';
import { flaky } from './tests/flaky.ts';
import { hollow } from './tests/hollow.ts';
import { unrun } from './tests/unrun.ts';
import { weakened } from './tests/weakened.ts';
import { unchanged } from './unchanged.ts';
import { undeclared } from './undeclared.ts';
import { unparsed } from './unparsed.ts';
import { untested } from './untested.ts';

/** In the order in which the model hears of them. */
const GATES: Gate[] = [
  failed,
  lint,
  aborted,
  brokenApp,
  locked,
  undeclared,
  dropped,
  weakened,
  unrun,
  interference,
  hollow,
  flaky,
  stubs,
  untested,
  unchanged,
  deadLinks,
  notSeen,
  unparsed,
  deleted,
  lintNotes,
  preexisting,
  unchecked,
];

export const gatesOf = ({ gates = [] }: KindRules): Gate[] => [...GATES, ...gates];

export interface Judged extends Pick<GatedCheck, 'findings'> {
  /** The keys of the findings that the run was accepted with, and that no longer hold. */
  cleared: string[];
}

/** What every gate finds, and then what the checker itself has to say. */
export async function runGates(
  kind: KindRules,
  { syntax, ...given }: Omit<Evidence, 'layout' | 'code'> & { syntax: Syntax },
): Promise<Judged> {
  // The examiner's tests are judged by the requirements that they stand for.
  const report = given.run ? withoutAcceptance(given.run, given.report) : given.report;
  const evidence = { ...given, report, layout: kind, code: new CodeReader(syntax, given.read, kind) };
  const gates = gatesOf(kind);
  const found = await Promise.all(
    gates.map(async (gate) => (await gate.find(evidence)).map((each) => ({ kind: gate.kind, ...each }))),
  );
  const cleared: string[] = [];
  for (const finding of evidence.run?.acceptedFindings ?? [])
    if ((await gates.find((gate) => gate.kind === finding.kind)?.holds?.(finding, evidence)) === false)
      cleared.push(keyOf(finding));
  const { findings = [], notes } = evidence.report;
  const fromRuntime = notes.map((message): Finding => ({ kind: 'runtime', severity: 'note', message }));
  return { findings: [...found.flat(), ...findings, ...fromRuntime], cleared };
}
