import { standingsOf } from '../../run/acceptance/standing.ts';
import { REPAIRER } from '../../run/settings.ts';
import { currentInstruction, type RunState } from '../../run/state.ts';
import { linesThatFit } from '../tokens.ts';
import { noticeRoom } from '../window.ts';
import { builder } from './builder.ts';
import type { Role } from './role.ts';

const HOW =
  'An independent examiner wrote these tests from the spec. You can read them, and cannot change them. Make the code meet each requirement in full, not only its tests. If a test asks what the spec does not, call dispute_test.';

function task(state: RunState): string {
  const { program, current, disputes } = state;
  const { text = '', about } = currentInstruction(state) ?? {};
  const isUpheld = (id: string): boolean => disputes.findLast(({ test }) => test === id)?.ruling === 'upheld';
  const own = standingsOf(state).filter(({ id }) => about?.requirements.includes(id));
  const parts = own.map(({ id, text: words, broken }) => {
    const tests = broken.map(
      (test) => `- ${test.id} fails${isUpheld(test.id) ? ', and was upheld in a dispute' : ''}.`,
    );
    return `${id}. ${words}\n${linesThatFit(tests, noticeRoom(state) / own.length) || '- Its tests pass now.'}`;
  });
  return [`Instruction ${current + 1} of ${program.length}:\n${text}`, ...parts, HOW].join('\n');
}

/** The builder, at work on failing requirements. If it gets nowhere, the run goes on without the repair. */
export const repairer: Role = { ...builder, name: REPAIRER, task, sees: ['spec', 'files', 'code'], maxReplies: 30 };
