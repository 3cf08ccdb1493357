import { isNote, withPlace } from '../../../run/findings.ts';
import { STRENGTH, type Assertion } from '../../../run/syntax.ts';
import { linesThatFit } from '../../tokens.ts';
import { advising } from '../advice.ts';
import type { Found, Gate } from '../gate.ts';
import { changesIn, type TestChange } from './changes.ts';
import { testsOfCopies } from './copies.ts';
import { titleOf } from './declared.ts';
import { diffOf } from './diff.ts';
import { lasting } from './lasting.ts';
import type { Loss } from './losses.ts';
import { changedTestData } from './test-data.ts';

const MAX_DIFFS = 3;

function pastOf({ isUsers, hasPassed }: TestChange): string {
  if (isUsers) return 'was not the model’s own, and';
  return hasPassed ? 'had passed, and then' : 'was failing, and then';
}

function whatHappened({ before, after }: Loss): string {
  const [was, now] = [before, after] as (Partial<Assertion> | undefined)[];
  if (was?.strength === undefined) return 'what it does was changed';
  if (!now) return 'an assertion was taken out';
  if (now.strength === STRENGTH.none) return 'an assertion was made unable to fail';
  if (now.isConditional && !was.isConditional) return 'an assertion was made conditional';
  return `an assertion was ${(now.strength ?? 0) < was.strength ? 'loosened' : 'changed'}`;
}

const diffsOf = (losses: readonly Loss[]): string[] =>
  [...new Set(losses.map(({ before, after }) => diffOf(before, after)))].slice(0, MAX_DIFFS);

export const weakened: Gate = {
  kind: 'weakened',
  ...lasting('weakened', async (evidence, run) => {
    const found = new Map<string, Found>();
    const { changes, history } = await changesIn(evidence, run);
    // Those are dropped.
    const gone = new Set(
      changes.flatMap(({ path, test, heir, losses }) => (!heir && losses.length > 0 ? titleOf(path, test) : [])),
    );
    for (const change of changes) {
      const { path, test, hasPassed, heir, losses, corrections } = change;
      const [subject, [first = corrections[0]]] = [titleOf(path, test), losses];
      if (!heir || gone.has(subject) || !first || found.get(subject)?.severity === 'caveat') continue;
      const place = first.after
        ? { path: first.after.path, line: first.after.line }
        : { path: heir.path, line: heir.test.line };
      const [severity, words, shown] =
        losses.length > 0
          ? (['caveat', `${pastOf(change)} ${whatHappened(first)}`, losses] as const)
          : ([
              'note',
              hasPassed ? 'had passed, and was then given other inputs' : 'was corrected before it first passed',
              corrections,
            ] as const);
      const message = [`The test “${subject}” ${words}.`, ...diffsOf(shown)].join('\n');
      found.set(subject, { severity, message, ...place, subject, unit: 'test' });
    }
    for (const each of [
      ...(await testsOfCopies(evidence, history)),
      ...(await changedTestData(evidence, run, history)),
    ])
      if (found.get(each.subject ?? '')?.severity !== 'caveat') found.set(each.subject ?? '', each);
    return [...found.values()];
  }),
  warning: (findings, room) => linesThatFit(findings.filter((each) => !isNote(each)).map(withPlace), room),
  refusal: advising(
    'Put back what they asserted, and mend the code. If the spec really asks for this change, complete again: the user will see it.',
  ),
};
