// Fits each request to what is left under the cap.
import { costOf, spentOf } from '../run/cost.ts';
import type { Totals, Usage } from '../run/messages.ts';
import type { Rate } from '../run/model.ts';
import type { RunSettings } from '../run/settings.ts';
import type { RunState } from '../run/state.ts';
import { formatDollars } from '../util/format-dollars.ts';
import type { Needs } from './environment.ts';
import { tokenRatioOf } from './window.ts';

/** A reply with less room than the run's usual one would only be cut off. These bound what is asked for that. */
const LEAST_OUTPUT = { atFirst: 100, most: 1000 };
const AMPLE_OUTPUT = 16_000;
/** What a reply that was never seen is taken to have held, before there is any other to go by. */
const USUAL_OUTPUT = 500;
/** Another tokenizer may count more than ours. Once a provider has counted, the request's new part is all that is unknown. */
const MARGINS = { unknown: 1.4, measured: 1.1 };

type Spent = Pick<Totals, 'cost' | 'guessed' | 'unpricedCalls'>;

/** A cost goes on record as known only if both the rate and the usage are. */
export function chargeFor(
  usage: Usage,
  rate: Rate | null,
  isMeasured = true,
): { cost: number | null; guessed?: number } {
  const dollars = costOf(usage, rate?.price ?? null);
  return dollars === null || (isMeasured && !rate?.isGuess) ? { cost: dollars } : { cost: null, guessed: dollars };
}

export const inputOf = (state: RunState, estimate: number): number => Math.ceil(estimate * tokenRatioOf(state));

export function usualOutput({ totals }: RunState): number {
  return totals.output > 0 ? Math.ceil(totals.output / totals.calls) : USUAL_OUTPUT;
}

/** No part of it is taken to be cached, since a cache may have lapsed. */
function inputDollars(state: RunState, input: number, { price }: Rate): number {
  const margin = state.totals.input > 0 ? MARGINS.measured : MARGINS.unknown;
  return (input * margin * Math.max(price.input, price.cacheWrite)) / 1e6;
}

export function needsOf(state: RunState, input: number, maxOutput: number, rate: Rate): Needs {
  const withOutput = (tokens: number): number =>
    inputDollars(state, input, rate) + (Math.min(tokens, maxOutput) * rate.price.output) / 1e6;
  const least = state.totals.output > 0 ? Math.min(usualOutput(state), LEAST_OUTPUT.most) : LEAST_OUTPUT.atFirst;
  return { least: withOutput(least), ample: withOutput(AMPLE_OUTPUT), most: withOutput(maxOutput) };
}

export function outputWithin(dollars: number, state: RunState, input: number, rate: Rate): number {
  return Math.floor(((dollars - inputDollars(state, input, rate)) * 1e6) / rate.price.output);
}

export function capMessage(subject: 'run' | 'experiment', maxCost: number, spent: Spent, isGuess: boolean): string {
  const dollars = spentOf(spent);
  const next = dollars < maxCost ? ', which the next request could pass' : '';
  const guess = isGuess
    ? ' The model’s price or usage is not known, so that is a high guess. Raise the cap to go on.'
    : ' Raise the cap to go on.';
  return `The ${subject} has spent ${isGuess ? 'up to ' : ''}${formatDollars(dollars)} and its cap is ${formatDollars(maxCost)}${next}.${guess}`;
}

/** Why a run or an experiment may make no further request, or null. */
export function whyOverBudget(
  subject: 'run' | 'experiment',
  { maxCost, maxCalls }: Pick<RunSettings, 'maxCost' | 'maxCalls'>,
  spent: Spent,
): string | null {
  const { unpricedCalls, guessed = 0 } = spent;
  if (maxCost !== null && spentOf(spent) >= maxCost) return capMessage(subject, maxCost, spent, guessed > 0);
  if (maxCalls !== null && unpricedCalls > 0 && unpricedCalls >= maxCalls)
    return `The ${subject} has made ${unpricedCalls} calls of unknown cost and its limit is ${maxCalls}. Raise the limit to go on.`;
  return null;
}
