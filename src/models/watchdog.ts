// The SDKs end quietly when a stream is cut or aborted, and never time out once it has begun.
import { ModelFault, type Draft } from '../run/model.ts';
import { hostOf } from './http.ts';
import { endsInLoop } from './looping.ts';
import type { Streamed } from './streamed.ts';
import type { Exchange, Wire } from './wire.ts';

/** No real reply is this long; a stream that passes it would never end. */
const MAX_REPLY_LENGTH = 8_000_000;
/** A reply that ends within this time is left alone, however much it repeats. */
const LOOP_PATIENCE_MS = 20_000;
/** How many times the stall limit a model gets where its work does not show. A retry would only do that work again. */
export const SILENT_WORK_FACTOR = 6;

function lengthOf({ text, reasoning, calls }: Draft): number {
  return calls.reduce((sum, call) => sum + call.arguments.length, text.length + reasoning.length);
}

/** Resolves only to a stream that said it was finished. */
export async function watchStream(wire: Wire, exchange: Exchange): Promise<Streamed> {
  const { connection, choice, request, signal: stop } = exchange;
  const host = hostOf(connection);
  const watchdog = new AbortController();
  const awaitContent = (isThinking: boolean): ReturnType<typeof setTimeout> => {
    const seconds = request.stallSeconds * (isThinking || connection.provider.worksInSilence ? SILENT_WORK_FACTOR : 1);
    const message = `${host} sent nothing for ${seconds} s. If the model needs longer to think, raise the stall limit.`;
    return setTimeout(() => watchdog.abort(new ModelFault('stall', message)), seconds * 1000);
  };
  const loopsFrom = Date.now() + LOOP_PATIENCE_MS;
  let timer = awaitContent(false);
  const onContent = (draft: Draft, isThinking = false): void => {
    clearTimeout(timer);
    timer = awaitContent(isThinking);
    if (lengthOf(draft) > MAX_REPLY_LENGTH)
      watchdog.abort(new ModelFault('request', `The reply from ${host} does not end.`));
    else if (Date.now() > loopsFrom && draft.calls.length === 0 && endsInLoop(draft.text || draft.reasoning))
      watchdog.abort(
        new ModelFault(
          'loop',
          `${choice.model} repeats itself without end, and calls no tool. It may be too weak for this; try another model.`,
        ),
      );
    else exchange.onContent(draft);
  };
  try {
    const streamed = await wire({ ...exchange, signal: AbortSignal.any([stop, watchdog.signal]), onContent });
    if (streamed.finish === null)
      throw new ModelFault('cut', `The stream from ${host} ended in the middle of a reply.`);
    return streamed;
  } catch (error) {
    if (stop.aborted) throw new ModelFault('stopped', 'The request was stopped.');
    throw watchdog.signal.aborted ? watchdog.signal.reason : error;
  } finally {
    clearTimeout(timer);
  }
}
