import { spentOf } from '../run/cost.ts';
import type { EventOf, RunEvent } from '../run/events.ts';
import type { Usage } from '../run/messages.ts';
import { ModelFault, type Draft, type FaultKind, type ModelRequest, type Rate } from '../run/model.ts';
import { modelOf, type RunState } from '../run/state.ts';
import type { Environment } from './environment.ts';
import { restartFrom } from './overflow.ts';
import { recordFault, waitLeft } from './retry.ts';
import { capMessage, chargeFor, inputOf, needsOf, outputWithin, usualOutput } from './spending.ts';
import { countTokens } from './tokens.ts';
import { requestTokens, windowOf } from './window.ts';

/** No default lies above the first step, except 1, so each step is a rise or no change. */
const TEMPERATURES = [0.8, 0.9, 1];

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

/** The provider had taken these requests, and bills them. */
const BILLED: FaultKind[] = ['cut', 'stall', 'loop', 'stopped'];

type Charged = Pick<EventOf<'replied'>, 'reply' | 'usage' | 'cost' | 'guessed'>;

/** The most tokens that the caps leave for the reply. If they leave too few, what happens in place of the request. */
async function outputAllowed(
  state: RunState,
  environment: Environment,
  { input, maxOutput, rate }: { input: number; maxOutput: number; rate: Rate },
): Promise<number | RunEvent[]> {
  const { settings, totals } = state;
  const needs = needsOf(state, input, maxOutput, rate);
  const left = settings.maxCost === null ? Infinity : settings.maxCost - spentOf(totals);
  if (left < needs.least) {
    const message = capMessage('run', settings.maxCost ?? 0, totals, rate.isGuess || Boolean(totals.guessed));
    return [{ type: 'halted', reason: 'budget', message }];
  }
  const share = environment.reserve ? await environment.reserve(needs) : Infinity;
  if (share === null) return [];
  return Math.min(left, share) >= needs.most ? maxOutput : outputWithin(Math.min(left, share), state, input, rate);
}

/** Sends one request once. A retry is a new step, so the cap is checked before it too. */
export async function sendRequest(
  state: RunState,
  environment: Environment,
  { request, estimate }: { request: ModelRequest; estimate: number },
  eventsOf: (response: Charged) => RunEvent[],
): Promise<RunEvent[]> {
  const { signal } = environment;
  const { price } = modelOf(state);
  const wait = waitLeft(state);
  if (wait > 0) await environment.sleep(wait, signal);
  const model = await environment.model(modelOf(state));
  const sentAt = new Date();
  const rateFor = async (tokens: number): Promise<Rate | null> =>
    model.rateFor ? model.rateFor(tokens, sentAt) : price && { price, isGuess: false };
  const input = inputOf(state, estimate);
  const rate = await rateFor(input);
  const maxOutput = rate
    ? await outputAllowed(state, environment, { input, maxOutput: request.maxOutput, rate })
    : request.maxOutput;
  if (Array.isArray(maxOutput)) return maxOutput;

  const estimated = (output: number): Usage => ({
    input,
    cacheRead: 0,
    cacheWrite: 0,
    output: Math.min(output, maxOutput),
  });
  const unseen = estimated(usualOutput(state));
  signal.throwIfAborted();
  await environment.record({ type: 'sent', usage: unseen, ...chargeFor(unseen, rate) });
  const streamed: { draft?: Draft } = {};
  try {
    const limited = { ...request, maxOutput, isCapped: maxOutput < request.maxOutput };
    const { reply, usage, cost } = await model.ask(limited, signal, (draft) => {
      streamed.draft = draft;
      environment.onDraft(draft);
    });
    if (cost !== null) return eventsOf({ reply, usage, cost });
    const counted = usage ?? estimated(countTokens(JSON.stringify([reply.text, reply.calls])));
    return eventsOf({ reply, usage, ...chargeFor(counted, await rateFor(counted.input), usage !== null) });
  } catch (fault) {
    if (!(fault instanceof ModelFault)) throw fault;
    const { billed } = fault.details;
    if (billed?.usage) {
      const { usage, cost } = billed;
      const charge = cost === null ? chargeFor(usage, await rateFor(usage.input)) : { cost };
      return recordFault(state, fault, { usage, ...charge });
    }
    const { draft } = streamed;
    if (!draft && !billed && !BILLED.includes(fault.kind)) return recordFault(state, fault, { cost: null });
    // Providers report no usage for a request that breaks, and a model may have thought for long with nothing to show.
    const hasShown = draft && (draft.text !== '' || draft.reasoning !== '' || draft.calls.length > 0);
    const usage = hasShown ? estimated(countTokens(JSON.stringify(draft))) : unseen;
    return recordFault(state, fault, { usage, ...chargeFor(usage, rate) });
  }
}

/** Charges for a request whose end was never stored, as when the tab was closed in mid-reply. */
export function settle({ inFlight }: RunState): RunEvent[] {
  const message = 'A reply was lost on its way, and is charged by estimate.';
  return inFlight ? [{ ...inFlight, type: 'faulted', kind: 'lost', message, waitMs: null }] : [];
}

export function ask(state: RunState, environment: Environment): Promise<RunEvent[]> {
  const [request, estimate] = [requestFor(state), requestTokens(state)];
  return sendRequest(state, environment, { request, estimate }, (response) => {
    const replied: RunEvent = { type: 'replied', ...response, estimate };
    return request.mayCall ? [replied] : [replied, restartFrom(state, response.reply.text)];
  });
}
