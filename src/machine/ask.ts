import { costOf } from '../run/cost.ts';
import type { RunEvent } from '../run/events.ts';
import { ModelFault, type Draft, type FaultKind, type ModelRequest, type ModelResponse } from '../run/model.ts';
import type { RunState } from '../run/state.ts';
import type { Environment } from './environment.ts';
import { restartFrom } from './overflow.ts';
import { countTokens } from './tokens.ts';
import { requestTokens, windowOf } from './window.ts';

/** No default lies above the first step, except 1, so each step is a rise or no change. */
const TEMPERATURES = [0.8, 0.9, 1];

/** How often each kind of fault is tried again before the run pauses. */
const RETRIES: Partial<Record<FaultKind, number>> = {
  'rate-limit': 8,
  server: 6,
  cut: 4,
  stall: 2,
  loop: 1,
  unreachable: 2,
};
const FIRST_WAIT_MS = 1000;
const MAX_BACKOFF_MS = 60_000;
/** A provider that asks for a longer wait than this is out for the day, and the run pauses instead. */
const MAX_WAIT_MS = 600_000;

function requestFor(state: RunState): ModelRequest {
  const { brief, context, effort } = state;
  if (!brief || !context) throw new Error('There is no context to send.');
  return {
    ...brief,
    messages: context.messages,
    mayCall: !context.summarising,
    temperature: TEMPERATURES[Math.min(effort.repeats, TEMPERATURES.length) - 1] ?? null,
    maxOutput: windowOf(state) - requestTokens(state),
    stallSeconds: state.settings.stallSeconds,
  };
}

/** Sends one request once. A retry is a new step, so the cap is checked before it too. */
export async function sendRequest(
  state: RunState,
  environment: Environment,
  { request, estimate }: { request: ModelRequest; estimate: number },
  eventsOf: (response: ModelResponse) => RunEvent[],
): Promise<RunEvent[]> {
  const { signal } = environment;
  const { price } = state.settings.model;
  if (state.retry?.fault.waitMs) await environment.sleep(state.retry.fault.waitMs, signal);
  const model = await environment.model(state.settings.model);
  const streamed: { draft?: Draft } = {};
  try {
    const { reply, usage, cost } = await model.ask(request, signal, (draft) => {
      streamed.draft = draft;
      environment.onDraft(draft);
    });
    return eventsOf({ reply, usage, cost: cost ?? costOf(usage, price) });
  } catch (fault) {
    if (!(fault instanceof ModelFault)) throw fault;
    // Providers bill a stream that breaks, and report no usage for it.
    const output = streamed.draft && countTokens(JSON.stringify(streamed.draft));
    const cost = output ? costOf({ input: estimate, cacheRead: 0, cacheWrite: 0, output }, price) : null;
    return recordFault(state, fault, cost);
  }
}

export function ask(state: RunState, environment: Environment): Promise<RunEvent[]> {
  const [request, estimate] = [requestFor(state), requestTokens(state)];
  return sendRequest(state, environment, { request, estimate }, (response) => {
    const replied: RunEvent = { type: 'replied', ...response, estimate };
    return request.mayCall ? [replied] : [replied, restartFrom(state, response.reply.text)];
  });
}

function recordFault(state: RunState, { kind, message, retryAfterMs }: ModelFault, cost: number | null): RunEvent[] {
  const tries = state.retry?.kinds.filter((earlier) => earlier === kind).length ?? 0;
  const wait = Math.ceil(retryAfterMs ?? Math.min(FIRST_WAIT_MS * 2 ** tries, MAX_BACKOFF_MS));
  const waitMs = tries < (RETRIES[kind] ?? 0) && wait <= MAX_WAIT_MS ? wait : null;
  const faulted: RunEvent = { type: 'faulted', kind, message, cost, waitMs };
  const goesOn = waitMs !== null || kind === 'overflow' || kind === 'stopped';
  return goesOn ? [faulted] : [faulted, { type: 'halted', reason: 'error', fault: kind, message }];
}
