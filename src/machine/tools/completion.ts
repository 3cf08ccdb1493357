// What the tools that end an instruction share.
import type { EventOf } from '../../run/events.ts';
import type { RunState } from '../../run/state.ts';
import { failed, ok, type Answer } from './tool.ts';

export const ACCEPTED = 'Accepted.';

/** Accepting would strand the later calls, or hide from the model that some of its work was never done. */
export function refuseIfEarly({ context }: RunState): Answer | null {
  if (context?.pending.length !== 1) return failed('Not accepted: this must be the last call of its reply.');
  return context.hasFailedCall
    ? failed('Not accepted: an earlier call of this reply failed. Read its answer, mend what is needed, and try again.')
    : null;
}

export function accept(
  summary: string,
  caveats: Pick<EventOf<'completed'>, 'untested' | 'dropped'> = { untested: false, dropped: [] },
): Answer {
  return { ...ok(ACCEPTED), effects: [{ type: 'completed', summary, ...caveats }] };
}
