// What the control unit says to the model between its replies.
import type { RunEvent } from '../run/events.ts';
import type { Context, RunState } from '../run/state.ts';
import { checkSeen } from './acceptance/blind.ts';
import { isGated } from './access.ts';
import { describeCheck, knownNotes } from './check-text.ts';
import { warningsIn } from './gates/enforce.ts';
import type { KindRules } from './kind.ts';
import { roleOf } from './roles/index.ts';
import { withRoomLeft } from './room-left.ts';
import { clip } from './tokens.ts';
import { noticeRoom } from './window.ts';

const REPEAT_LENGTH = 3;

const CUT_OFF = `Your last reply was cut off at the output limit, so none of it was carried out. Send it in smaller replies, and use edit_file to change an existing file.`;

/** Some servers hand back a call that they cannot parse as plain text. */
const CALL_AS_TEXT =
  /<tool_call>|\[TOOL_(?:REQUEST|CALLS)\]|^\W*(?:json)?\W*"name":\s*"\w+",\s*"(?:arguments|parameters)"/;
const UNPARSED_CALL = `That arrived as text, not as a tool call, so nothing was done. Send the call again, with valid JSON.`;

const REPEATS = {
  call: `You have sent the same reply ${REPEAT_LENGTH} times running, and it will not give a new result. Do something else.`,
  failure: `The checks have failed in the same way ${REPEAT_LENGTH} times running. Find the cause before you write again: view the code that fails, or call run_tests for the traceback.`,
};

function repeatIn({ effort }: RunState): keyof typeof REPEATS | null {
  if (effort.sameCall.length >= REPEAT_LENGTH) return 'call';
  return effort.sameFailure.length >= REPEAT_LENGTH ? 'failure' : null;
}

/** A write is owed feedback only where writes are checked. */
export function feedbackOwed(state: RunState, { checker }: KindRules): Context['feedbackDue'] {
  const due = state.context?.feedbackDue ?? null;
  if (due !== 'write') return due;
  return isGated(state, roleOf(state)) && checker?.runsAfter === 'write' ? due : null;
}

export function owesFeedback(state: RunState, kind: KindRules): boolean {
  const { context, effort } = state;
  if (!context || context.summarising) return false;
  return feedbackOwed(state, kind) !== null || repeatIn(state) !== null || effort.hintsTold < effort.hints.length;
}

export function describeHint(hint: string): string {
  return `The user adds: ${hint}`;
}

function feedbackOnReply(state: RunState, kind: KindRules): string | null {
  switch (feedbackOwed(state, kind)) {
    case 'cut-off':
      return CUT_OFF;
    case 'no-call':
      if (CALL_AS_TEXT.test(state.context?.messages.at(-1)?.text ?? '')) return UNPARSED_CALL;
      return state.phase === 'planning'
        ? 'No person reads your replies. Call submit_plan with the instructions.'
        : `No person reads your replies, and only tool calls have an effect. Go on with the instruction, or call ${roleOf(state).finish.spec.name} if it is done:\n${clip(state.program[state.current]?.text ?? '', noticeRoom(state))}`;
    case 'write': {
      if (!state.check) return null;
      const role = roleOf(state);
      const result = describeCheck(checkSeen(state, role, state.check), noticeRoom(state), {
        known: knownNotes(state),
      });
      return [result, ...(role.isBlind ? [] : warningsIn(state, kind, noticeRoom(state)))].join('\n');
    }
    default:
      return null;
  }
}

export function giveFeedback(state: RunState, kind: KindRules): RunEvent[] {
  const repeat = repeatIn(state);
  const hints = state.effort.hints.slice(state.effort.hintsTold).map(describeHint);
  const text = [feedbackOnReply(state, kind), repeat && REPEATS[repeat], ...hints].filter(Boolean).join('\n');
  const told: RunEvent = { type: 'told', text: hints.length > 0 ? text : withRoomLeft(text, state) };
  return repeat ? [{ type: 'repeated', what: repeat }, told] : [told];
}
