// What the tools that end an instruction share.
import type { EventOf } from '../../run/events.ts';
import type { RunState } from '../../run/state.ts';
import { failed, lineFrom, ok, type Answer, type CallLine } from './tool.ts';

/** Accepting would strand the later calls, or hide from the model that some of its work was never done. */
export function refuseIfEarly({ context }: RunState): Answer | null {
  if (context?.pending.length !== 1) return failed('Not accepted: this must be the last call of its reply.');
  return context.hasFailedCall
    ? failed('Not accepted: an earlier call of this reply failed. Read its answer, mend what is needed, and try again.')
    : null;
}

/** A hint that came while the model was replying would otherwise miss the work that it is about. */
export function refuseIfHinted({ effort }: RunState): Answer | null {
  return effort.hintsTold < effort.hints.length ? failed('Not accepted yet: the user has more to say.') : null;
}

export function accept(completion: Omit<EventOf<'completed'>, 'type' | 'by'>): Answer {
  return { ...ok('Accepted.'), effects: [{ type: 'completed', by: 'model', ...completion }] };
}

/** One that is accepted needs no line, since the completion has one. */
export const describeIfRefused = (_input: unknown, answer: Answer): CallLine | null =>
  answer.outcome === 'ok' ? null : lineFrom(answer, 'alert');
