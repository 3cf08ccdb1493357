import type { RunEvent } from '../run/events.ts';
import type { Message } from '../run/messages.ts';
import type { Context, RunState } from '../run/state.ts';
import { SHOW } from './excerpts.ts';
import { strategyOf } from './strategies/index.ts';
import { clip, fitsIn, takeTokens } from './tokens.ts';
import { deleteFiles, editFile, writeFiles } from './tools/write-tools.ts';
import { allowedWindow, messagesThatFit, noticeRoom, requestTokens, summaryRoom, windowOf } from './window.ts';

/** Notes on code take more than two tokens a word. */
const summaryRequest = (state: RunState): string =>
  `Your context is full and will be cleared; the files are kept. Without calling a tool, write a note of at most ${Math.floor(summaryRoom(state) / 30) * 10} words to resume from: what is done, what is left, and what you tried that failed. End with "${SHOW}" and the few files that you must see whole to go on.`;
const REQUEST_ALLOWANCE = 100;
const WRITING = new Set([writeFiles, editFile, deleteFiles].map(({ spec }) => spec.name));

/** The calls in some messages and the start of each answer, for when the messages themselves do not fit. */
export function outlineOf(messages: readonly Message[]): string {
  const lines = messages.flatMap((message) => {
    if (message.role === 'assistant')
      return message.calls.map((call) => `called ${call.name} ${pathsIn(call.arguments)}`);
    const isFileText = message.text.startsWith('==>');
    return message.role === 'tool' && !isFileText ? [`answer: ${takeTokens(message.text, 80)}`] : [];
  });
  return lines.join('\n');
}

function pathsIn(callArguments: string): string {
  const values = callArguments.matchAll(/"paths?":\s*(\[[^\]]{0,400}\]|"[^"]{0,240}")/g);
  return [...values].map((match) => match[1]).join(' ');
}

export function restartFrom(state: RunState, summary: string): RunEvent {
  // A model that gives no summary loses less by keeping its previous one.
  const text = summary.trim() || (state.effort.progress ?? '');
  return { type: 'restarted', summary: clip(text, summaryRoom(state)) };
}

/** The note that came with the latest calls, if they did what it takes for granted and brought nothing to read. */
function noteAhead({ messages, hasFailedCall }: Context): string | null {
  const last = messages.findLast((message) => message.role === 'assistant');
  if (!last?.text.includes(SHOW) || hasFailedCall || last.calls.length === 0) return null;
  return last.calls.every(({ name }) => WRITING.has(name)) ? last.text : null;
}

/** Asks for a summary of as much of the context as fits; restarts without one when nothing worth summarising does. */
export function handleOverflow(state: RunState): RunEvent[] {
  const { context } = state;
  if (!context) return [];
  if (context.messages.length === 1 && !context.overflowed)
    return [context.fittedTo > windowOf(state) ? restartFrom(state, '') : windowTooSmall(state)];
  if (strategyOf(state).endsWhenFull) return [{ type: 'completed', by: 'strategy', summary: '' }];
  if (context.summarising) return [restartFrom(state, '')];
  const note = noteAhead(context);
  if (note !== null && fitsIn(note, summaryRoom(state))) return [restartFrom(state, note)];

  // After the provider's refusal our window is known to be wrong, so stay well below what it refused.
  const limit = context.overflowed ? requestTokens(state) * 0.75 : windowOf(state);
  const budget = limit - summaryRoom(state) - REQUEST_ALLOWANCE;
  const keep =
    requestTokens(state) <= budget ? context.messages.length : messagesThatFit(state, budget - noticeRoom(state));
  const leftOut = clip(outlineOf(context.messages.slice(Math.max(keep, 1))), noticeRoom(state));
  if (keep <= 1)
    return [restartFrom(state, [leftOut && `Your last steps:\n${leftOut}`, state.effort.progress].join('\n'))];
  const text = leftOut
    ? `Your latest steps no longer fit. In short:\n${leftOut}\n\n${summaryRequest(state)}`
    : summaryRequest(state);
  return [{ type: 'summarising', text, keep }];
}

function windowTooSmall(state: RunState): RunEvent {
  const needed = requestTokens(state).toLocaleString('en');
  const window = allowedWindow(state).toLocaleString('en');
  const raise = state.planWindow === null ? 'Raise the window' : 'Raise the plan’s tokens a minute at the provider,';
  return {
    type: 'halted',
    reason: 'error',
    fault: 'overflow',
    message: `The prompts and this instruction take ${needed} tokens, which leaves no room to reply in a window of ${window}. ${raise} or shorten the instruction.`,
  };
}
