// What the requirements, and a judge's word on them, hold against a run.
import { plural } from '../../util/plural.ts';
import type { TestResult } from '../check.ts';
import type { Finding } from '../findings.ts';
import type { Mutation } from '../mutants.ts';
import type { RunState } from '../state.ts';
import { isAcceptance } from './files.ts';
import { describeRuling } from './shapes.ts';
import { standingsOf, strayFailures, unmetIn, type Standing } from './standing.ts';

export const [UNMET, UNPROVEN, STRAY] = ['unmet', 'unproven', 'left-over'];

const placeOf = ({ path, line }: Partial<Pick<TestResult, 'path' | 'line'>> = {}): Pick<Finding, 'path' | 'line'> => ({
  ...(path && { path }),
  ...(line && { line }),
});

const note = (kind: string, message: string): Finding => ({ kind, severity: 'note', message });

export function findingOn({ id, text, status, reason, broken }: Standing): Finding {
  const isFailing = status === 'failing';
  return {
    kind: isFailing ? UNMET : UNPROVEN,
    severity: isFailing ? 'failure' : 'caveat',
    message: `Requirement ${id}, “${text}”, is ${isFailing ? 'not met' : 'not proven'}. ${reason.replaceAll(/\s+/g, ' ')}`,
    ...placeOf(broken[0]),
    subject: String(id),
    unit: 'requirement',
  };
}

export function describeMutation({ tried, caught, possible }: Mutation): string {
  if (tried === 0) return 'No fault could be planted in code that the tests reach.';
  const rest = possible > tried ? ` They are a sample, of ${possible} that could be planted.` : '';
  return `The tests caught ${caught} of ${plural(tried, 'planted fault')}.${rest}`;
}

function ofJudge({ evaluation, lastJudged, retired }: RunState, standings: readonly Standing[]): Finding[] {
  const [current, listed] = [unmetIn(evaluation.features), new Set(standings.map(({ text }) => text))];
  const settled = new Set(retired.map(({ text }) => text));
  // One whose test fails has that finding already.
  for (const { text, broken } of standings) settled[broken.length > 0 ? 'add' : 'delete'](text);
  return [...unmetIn(lastJudged)].flatMap(([text, { reason, evidence }]): Finding[] => {
    if (settled.has(text)) return [];
    const found = `A judge found “${text}” unmet: ${reason.replaceAll(/\s+/g, ' ')}`;
    const common = { subject: text, unit: 'requirement' };
    if (current.has(text) && listed.has(text))
      return [{ kind: UNMET, severity: 'failure', message: found, ...placeOf(evidence[0]), ...common }];
    // A change must not make the judge's word vanish. Runs of format 4 have no list, and their judges' were unsound.
    const why = listed.has(text) ? 'That was before the latest change.' : 'That is not on the run’s own list.';
    return [{ kind: 'to-judge-again', severity: 'caveat', message: `${found} ${why}`, ...common }];
  });
}

function ofExamination(state: RunState, standings: readonly Standing[]): Finding[] {
  const { check, disputes, retired, proof } = state;
  const isOwed = ({ status, broken }: Standing): boolean => status === 'unproven' || broken.length > 0;
  const strays = strayFailures(state).map((test): Finding => {
    const message = `The test “${test.id}” fails, and belongs to no requirement on the list.`;
    return { kind: STRAY, severity: 'failure', message, ...placeOf(test), subject: test.id, unit: 'test' };
  });
  // The builder may not change these files, so what is wrong in them cannot be its failure.
  const lint = (check?.lint ?? [])
    .filter(({ path }) => isAcceptance(state, path))
    .map(({ path, line, message }): Finding => ({ kind: 'examiner-lint', severity: 'caveat', message, path, line }));
  return [
    ...standings.filter(isOwed).map(findingOn),
    ...strays,
    ...lint,
    ...disputes.flatMap(({ test, reason, ruling }) =>
      ruling
        ? note('disputed', `The builder disputed “${test}”, and ${describeRuling(ruling)}. It had said: ${reason}`)
        : [],
    ),
    ...retired.map(({ id, text, by }) =>
      note(
        'retired',
        `Requirement ${id}, “${text}”, was ${by === 'user' ? 'taken off the list' : 'overruled by a follow-up'}.`,
      ),
    ),
    ...(proof?.mutation ? [note('mutation', describeMutation(proof.mutation))] : []),
  ];
}

/** For a run whose program has ended, and whose files have been checked. */
export function requirementFindings(state: RunState): Finding[] {
  const standings = standingsOf(state);
  return [...(state.settings.acceptance ? ofExamination(state, standings) : []), ...ofJudge(state, standings)];
}
