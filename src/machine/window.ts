// How the context window is shared out. All sizes are in our own tokens.
import type { Message } from '../run/messages.ts';
import { modelOf, type RunState } from '../run/state.ts';
import { briefTokens, countTokens, messageTokens } from './tokens.ts';

const MAX_REPLY_ROOM = 32_000;
const MAX_ANSWER = 20_000;
const MIN_ANSWER = 250;
const MAX_SUMMARY = 1000;
const MAX_EXCERPTS = 12_000;
/** The shares of the window that stay free to write in, after the files that a step names and after all others. */
const LEFT_FREE = { named: 0.4, others: 0.62 };
/** Each time that this many replies bring no step forward, the excerpts make way for what the model chooses to view. */
const REPLIES_TO_HALVE = 3;
const MAX_TOKEN_RATIO = 2;

/** How many of the model's tokens one of ours is. It is never below 1, since a provider may count too few. */
export const tokenRatioOf = ({ tokenRatio }: RunState): number => Math.min(Math.max(1, tokenRatio), MAX_TOKEN_RATIO);

/** In the model's tokens. */
export const allowedWindow = (state: RunState): number => Math.min(modelOf(state).window, state.planWindow ?? Infinity);

export function windowOf(state: RunState): number {
  return Math.floor(allowedWindow(state) / tokenRatioOf(state));
}

function replyRoom(state: RunState): number {
  return Math.min(Math.floor(windowOf(state) / 4), MAX_REPLY_ROOM);
}

export function summaryRoom(state: RunState): number {
  return Math.min(Math.floor(windowOf(state) / 16), MAX_SUMMARY);
}

/** For a listing or a check's result, which the model gets without asking. */
export function noticeRoom(state: RunState): number {
  return Math.min(Math.floor(windowOf(state) / 16), 2500);
}

export function requestTokens(state: RunState, messages: readonly Message[] = state.context?.messages ?? []): number {
  return messages.reduce((sum, message) => sum + messageTokens(message), state.brief ? briefTokens(state.brief) : 0);
}

export type ExcerptRoom = typeof LEFT_FREE;

/** For the code in a fresh context, beside the `rest` of its opening. */
export function excerptRoom(state: RunState, rest: string): ExcerptRoom {
  const { overflows, stall } = state.effort;
  const taken = requestTokens(state, []) + countTokens(rest);
  const halvings = overflows + Math.floor(stall.replies / REPLIES_TO_HALVE);
  const leaving = (share: number): number =>
    Math.floor(Math.min(windowOf(state) * (1 - share) - taken, MAX_EXCERPTS) / 2 ** halvings);
  return { named: leaving(LEFT_FREE.named), others: leaving(LEFT_FREE.others) };
}

export function leavesRoomToReply(state: RunState): boolean {
  return requestTokens(state) + replyRoom(state) <= windowOf(state);
}

/** For one tool answer: small enough that a restarted context can take it and still reply. */
export function answerRoom(state: RunState): number {
  const opening = requestTokens(state, state.context?.messages.slice(0, 1));
  const free = windowOf(state) - replyRoom(state) - opening - summaryRoom(state);
  // The calls of one reply share the room, and each overflow that the provider reports halves it.
  const calls = state.context?.messages.findLast((message) => message.role === 'assistant')?.calls.length ?? 1;
  const share = Math.min(free * 0.8, MAX_ANSWER) / Math.max(1, calls) / 2 ** state.effort.overflows;
  return Math.max(Math.floor(share), MIN_ANSWER);
}

/** How many messages from the start of the context fit in `budget`, without parting a call from its result. */
export function messagesThatFit(state: RunState, budget: number): number {
  const messages = state.context?.messages ?? [];
  let tokens = requestTokens(state, []);
  let keep = 0;
  for (const [index, message] of messages.entries()) {
    tokens += messageTokens(message);
    if (tokens > budget) break;
    const awaitsResults = messages[index + 1]?.role === 'tool';
    if (!awaitsResults) keep = index + 1;
  }
  return keep;
}
