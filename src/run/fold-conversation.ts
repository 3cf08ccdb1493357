// The part of the fold that rebuilds what the model sees, and counts what it cost.
import type { EventOf } from './events.ts';
import { afterView } from './fold-progress.ts';
import { receiveViews, viewsIn } from './fold-views.ts';
import type { Message, Totals } from './messages.ts';
import type { Context, RunState, Streak } from './state.ts';

/** More than all the retries of one request, so that only a crafted log reaches it. */
const MAX_KINDS = 100;

export function extendStreak(streak: Streak, signature: string): Streak {
  return { signature, length: streak.signature === signature ? streak.length + 1 : 1 };
}

function openContext(state: RunState): Context {
  if (!state.context) throw new Error('The log continues a conversation that is not open.');
  return state.context;
}

export function open(state: RunState, event: EventOf<'opened'>): RunState {
  const viewing = viewsIn(event);
  const context: Context = {
    messages: [{ role: 'user', text: event.text }],
    shown: new Map(viewing.map(({ path }) => [path, state.files.get(path) ?? ''])),
    fittedTo: event.fittedTo ?? 0,
    pending: [],
    hasFailedCall: false,
    sent: 0,
    feedbackDue: null,
    overflowed: false,
    summarising: false,
    tokens: 0,
  };
  return { ...state, context, viewing, effort: { ...state.effort, hintsTold: state.effort.hints.length } };
}

function addUsage(totals: Totals, { usage, cost, guessed }: EventOf<'replied' | 'reviewed' | 'faulted'>): Totals {
  return {
    ...totals,
    ...(guessed !== undefined && { guessed: (totals.guessed ?? 0) + guessed }),
    calls: totals.calls + 1,
    input: totals.input + (usage?.input ?? 0),
    cacheRead: totals.cacheRead + (usage?.cacheRead ?? 0),
    cacheWrite: totals.cacheWrite + (usage?.cacheWrite ?? 0),
    output: totals.output + (usage?.output ?? 0),
    cost: totals.cost + (cost ?? 0),
    unpricedCalls: totals.unpricedCalls + (cost === null ? 1 : 0),
    unmeteredCalls: totals.unmeteredCalls + (usage ? 0 : 1),
  };
}

export function addReply(state: RunState, event: EventOf<'replied'>): RunState {
  const context = openContext(state);
  const { reply, usage, estimate } = event;
  // A reply that is cut off has tried nothing. Those have a limit of their own. Nor is a log held to this
  // that is from before requests were recorded.
  const { stall } = state.effort;
  const counted: RunState = {
    ...state,
    inFlight: null,
    hasRepliedSinceCheck: true,
    effort: {
      ...state.effort,
      stall: { ...stall, replies: stall.replies + (reply.cutOff || !state.inFlight ? 0 : 1) },
    },
    totals: addUsage(state.totals, event),
    tokenRatio: usage && estimate > 0 ? usage.input / estimate : state.tokenRatio,
    retry: null,
  };
  if (context.summarising) return counted;

  // Providers refuse a history that holds half a call or an empty message, so such a reply stays in the log alone.
  const isKept = !reply.cutOff && (reply.text.trim() !== '' || reply.calls.length > 0);
  const messages: readonly Message[] = isKept
    ? [...context.messages, { role: 'assistant', ...reply, outputTokens: usage?.output }]
    : context.messages;
  const pending = isKept ? reply.calls : [];
  const signature = JSON.stringify(pending.map((call) => [call.name, call.arguments]));
  return {
    ...receiveViews(counted),
    context: {
      ...context,
      messages,
      pending,
      hasFailedCall: false,
      sent: messages.length,
      feedbackDue: reply.cutOff ? 'cut-off' : pending.length === 0 ? 'no-call' : null,
      tokens: usage ? usage.input + usage.output : estimate,
    },
    effort: {
      ...counted.effort,
      replies: state.effort.replies + 1,
      overflowsRunning: 0,
      idleReplies: state.effort.idleReplies + 1,
      sameCall: extendStreak(state.effort.sameCall, signature),
    },
  };
}

export function addReview(state: RunState, event: EventOf<'reviewed'>): RunState {
  const counted = { ...state, totals: addUsage(state.totals, event), retry: null, inFlight: null };
  return event.review
    ? { ...counted, reviews: new Map(state.reviews).set(event.key, event.review), unreadReviews: 0 }
    : { ...counted, unreadReviews: state.unreadReviews + 1 };
}

export function addFault(before: RunState, fault: EventOf<'faulted'>): RunState {
  const state = { ...before, inFlight: null };
  const totals = fault.usage
    ? { ...addUsage(state.totals, fault), brokenCalls: (state.totals.brokenCalls ?? 0) + 1 }
    : { ...state.totals, cost: state.totals.cost + (fault.cost ?? 0) };
  if (fault.kind !== 'overflow') {
    const retry =
      fault.waitMs === null ? null : { fault, kinds: [...(state.retry?.kinds.slice(-MAX_KINDS) ?? []), fault.kind] };
    return { ...state, totals, retry };
  }
  if (fault.window !== undefined) {
    // An opening is written anew for the smaller window. A request for a summary cannot be made smaller.
    const { context } = state;
    const kept = context && context.messages.length > 1 ? { ...context, overflowed: context.summarising } : null;
    return { ...state, totals, retry: null, planWindow: fault.window, context: kept };
  }
  const { overflows, overflowsRunning } = state.effort;
  return {
    ...state,
    totals,
    retry: null,
    context: { ...openContext(state), overflowed: true },
    effort: { ...state.effort, overflows: overflows + 1, overflowsRunning: overflowsRunning + 1 },
  };
}

export function addAnswer(before: RunState, event: EventOf<'answered'>): RunState {
  const state = afterView(before, event);
  const { effort } = state;
  const context = openContext(state);
  const [call, ...pending] = context.pending;
  if (!call) throw new Error('The log answers a call that was not made.');
  return {
    ...state,
    context: {
      ...context,
      messages: [...context.messages, { role: 'tool', callId: call.id, text: event.text }],
      pending,
      hasFailedCall: context.hasFailedCall || event.outcome !== 'ok',
      feedbackDue: event.showsCheck ? null : context.feedbackDue,
    },
    effort: {
      ...effort,
      idleReplies: event.outcome === 'invalid' ? effort.idleReplies : 0,
      warnedOfLosses: [...effort.warnedOfLosses, ...(event.warned ?? [])],
    },
    viewing: [...state.viewing, ...viewsIn(event)],
  };
}

/** The words join the last tool answer while the model has not seen it; otherwise they are a message of their own. */
export function tell(state: RunState, { text }: EventOf<'told'>): RunState {
  const context = openContext(state);
  const last = context.messages.at(-1);
  const hasNewHint = state.effort.hintsTold < state.effort.hints.length;
  // A hint is the user's own message: models rightly distrust orders inside a tool's answer.
  const messages: readonly Message[] =
    last?.role === 'tool' && context.sent < context.messages.length && !hasNewHint
      ? context.messages.with(-1, { ...last, text: `${last.text}\n${text}` })
      : [...context.messages, { role: 'user', text }];
  return {
    ...state,
    context: { ...context, messages, feedbackDue: null },
    effort: { ...state.effort, hintsTold: state.effort.hints.length },
  };
}

export function askForSummary(state: RunState, { text, keep }: EventOf<'summarising'>): RunState {
  const context = openContext(state);
  const messages: Message[] = [...context.messages.slice(0, keep), { role: 'user', text }];
  return { ...state, context: { ...context, messages, overflowed: false, summarising: true } };
}
