// What the tools that end an instruction share.
import type { EventOf } from '../../run/events.ts';
import type { RunState } from '../../run/state.ts';
import { failed, ok, type Answer } from './tool.ts';

export const ACCEPTED = 'Accepted.';

/** Accepting would strand the later calls, and a second completion would pass for having read a refusal. */
export function refuseUnlessLast({ context }: RunState): Answer | null {
  return context?.pending.length === 1 ? null : failed('Not accepted: this must be the last call of its reply.');
}

export function accept(
  summary: string,
  caveats: Pick<EventOf<'completed'>, 'untested' | 'dropped'> = { untested: false, dropped: [] },
): Answer {
  return { ...ok(ACCEPTED), effects: [{ type: 'completed', summary, ...caveats }] };
}
