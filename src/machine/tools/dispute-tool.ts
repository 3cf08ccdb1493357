import { z } from 'zod';
import { standingsOf } from '../../run/acceptance/standing.ts';
import { testsNamed } from '../acceptance/test-ids.ts';
import { defineTool, failed, lineFrom, ok } from './tool.ts';

const MAX_REASON = 800;

export const disputeTest = defineTool({
  name: 'dispute_test',
  description:
    'Say that a failing test in acceptance/ contradicts the spec. Another examiner rules on it after you complete.',
  group: 'write',
  schema: z.object({ test: z.string(), reason: z.string().trim().min(1) }),
  isOffered: ({ claims }, _, role) => !role.isBlind && claims.some(({ tests }) => tests.length > 0),
  needsCheck: () => true,
  run({ test, reason }, { state }) {
    const broken = new Set(standingsOf(state).flatMap((each) => each.broken.map(({ id }) => id)));
    const named = testsNamed(test, state).filter((id) => broken.has(id));
    if (named.length === 0)
      return failed(`No failing acceptance test has that id. These fail: ${[...broken].join(', ') || 'none'}.`);
    const rulingOn = (id: string): string | null | undefined =>
      state.disputes.findLast((each) => each.test === id && each.request === state.followUps.length)?.ruling;
    if (named.every((id) => rulingOn(id) === 'upheld'))
      return failed('An examiner has upheld that test, so the code has to meet it.');
    const fresh = named.filter((id) => rulingOn(id) !== null && rulingOn(id) !== 'upheld');
    return {
      ...ok('It no longer holds up your completion, and will be ruled on afterwards.'),
      effects: fresh.map((id) => ({ type: 'disputed', test: id, reason: reason.slice(0, MAX_REASON).toWellFormed() })),
    };
  },
  describe: ({ test, reason }, answer) =>
    answer.outcome === 'ok' ? { icon: 'alert', title: `Disputed ${test}`, detail: reason } : lineFrom(answer, 'alert'),
});
