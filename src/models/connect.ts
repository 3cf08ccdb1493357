import { hashOf } from '../run/contents.ts';
import type { ToolCall } from '../run/messages.ts';
import { ModelFault, type Draft, type Model, type ModelRequest, type ModelResponse, type Rate } from '../run/model.ts';
import type { ModelChoice } from '../run/settings.ts';
import { runningWindow } from './catalogue.ts';
import { isSecret, withoutKey } from './endpoint.ts';
import { faultFrom } from './faults.ts';
import { CarriedFault, hostOf, type Connection } from './http.ts';
import { endsInLoop } from './looping.ts';
import { providerById, type Provider } from './providers.ts';
import { rateFor } from './rates.ts';
import type { Streamed, Wire } from './wire.ts';

const WIRES: Record<Provider['wire'], () => Promise<{ wire: Wire }>> = {
  chat: () => import('./chat-wire.ts'),
  responses: () => import('./responses-wire.ts'),
  anthropic: () => import('./anthropic-wire.ts'),
};

/** Fields that a request works without, and how a refusal names them. */
const OPTIONAL_FIELDS = new Map([
  ['stream_options', /stream_options|include_usage/],
  ['temperature', /temperature/i],
  ['tool_choice', /tool.choice/i],
  ['reasoning_content', /reasoning_content.{0,40}(unsupported|not (allowed|permitted|supported))/i],
  ['include', /encrypted content is not supported/i],
  ['thinking', /adaptive/i],
  ['max_tokens', /max_tokens.{0,80}use .?max_completion_tokens/i],
]);
const OUTPUT_TOO_HIGH =
  /^(?=.*max_?(completion_|output_?)?tokens).*(at most|too (large|high|big)|exceed|less than|maximum|<=|range)/is;

/** No real reply is this long; a stream that passes it would never end. */
const MAX_REPLY_LENGTH = 8_000_000;
/** A reply that ends within this time is left alone, however much it repeats. */
const LOOP_PATIENCE_MS = 20_000;

function lengthOf({ text, reasoning, calls }: Draft): number {
  return calls.reduce((sum, call) => sum + call.arguments.length, text.length + reasoning.length);
}

/** Some servers send no id, or the same one each time. A result is matched to its call by it. */
function withUniqueIds(calls: ToolCall[], { messages }: ModelRequest): ToolCall[] {
  const taken = new Set(messages.flatMap((message) => (message.role === 'tool' ? [message.callId] : [])));
  return calls.map((call) => {
    const id = call.id && !taken.has(call.id) ? call.id : hashOf(`call ${taken.size}`).slice(0, 9);
    taken.add(id);
    return { ...call, id };
  });
}

class ConnectedModel implements Model {
  readonly #refusedFields = new Set<string>();
  /** The endpoint refused this limit on a reply as more than the model can give, so one as high need not be sent. */
  #refusedOutput = Infinity;

  constructor(
    private readonly wire: Wire,
    private readonly choice: ModelChoice,
    private readonly connection: Connection,
  ) {}

  rateFor(inputTokens: number, at: Date): Promise<Rate | null> {
    return rateFor(this.choice, inputTokens, at);
  }

  async ask(given: ModelRequest, signal: AbortSignal, onDraft: (draft: Draft) => void): Promise<ModelResponse> {
    const request = { ...given, isCapped: given.isCapped && given.maxOutput < this.#refusedOutput };
    try {
      await this.#requireUsable();
      const { draft, finish, extra, usage, cost } = await this.#stream(request, signal, onDraft);
      const author = { baseUrl: this.choice.baseUrl, model: this.choice.model };
      const calls = withUniqueIds(draft.calls, request);
      const reply = { text: draft.text, calls, cutOff: finish === 'cut-off', author, extra };
      // Whatever a server echoes, the key stays out of the log.
      const { key } = this.connection;
      const json = JSON.stringify(reply);
      return { reply: JSON.parse(isSecret(key) ? withoutKey(json, key) : json) as typeof reply, usage, cost };
    } catch (error) {
      const fault = this.#explain(error);
      const [field] =
        [...OPTIONAL_FIELDS].find(([name, named]) => !this.#refusedFields.has(name) && named.test(fault.message)) ?? [];
      if (request.isCapped && !field && fault.kind === 'request' && OUTPUT_TOO_HIGH.test(fault.message)) {
        this.#refusedOutput = request.maxOutput;
        return this.ask(request, signal, onDraft);
      }
      if (fault.kind !== 'request' || !field)
        throw new ModelFault(fault.kind, withoutKey(fault.message, this.connection.key), fault.retryAfterMs);
      this.#refusedFields.add(field);
      return this.ask(request, signal, onDraft);
    }
  }

  async #requireUsable(): Promise<void> {
    const { connection, choice } = this;
    if (connection.provider.keysUrl && !connection.key)
      throw new ModelFault('key', `This tab holds no key for ${hostOf(connection)}. Enter one to go on.`);
    // Ollama never refuses a request that is too long. It drops the start, where the spec is.
    const window = connection.provider.windowFrom === 'ollama' ? await runningWindow(connection, choice.model) : null;
    if (window !== null && window < choice.window)
      throw new ModelFault(
        'request',
        `Ollama runs ${choice.model} with a window of ${window} tokens, and would silently drop what does not fit. Restart it with OLLAMA_CONTEXT_LENGTH=${choice.window}, or lower the window here.`,
      );
  }

  /** The SDKs end quietly when a stream is cut or aborted, and never time out once it has begun. */
  async #stream(request: ModelRequest, stop: AbortSignal, onDraft: (draft: Draft) => void): Promise<Streamed> {
    const { connection, choice } = this;
    const host = hostOf(connection);
    const watchdog = new AbortController();
    const onStall = (): void => {
      const advice = 'If the model needs longer to think, raise the stall limit.';
      watchdog.abort(new ModelFault('stall', `${host} sent nothing for ${request.stallSeconds} s. ${advice}`));
    };
    const loopsFrom = Date.now() + LOOP_PATIENCE_MS;
    let timer = setTimeout(onStall, request.stallSeconds * 1000);
    const onContent = (draft: Draft): void => {
      clearTimeout(timer);
      timer = setTimeout(onStall, request.stallSeconds * 1000);
      if (lengthOf(draft) > MAX_REPLY_LENGTH)
        watchdog.abort(new ModelFault('request', `The reply from ${host} does not end.`));
      else if (Date.now() > loopsFrom && draft.calls.length === 0 && endsInLoop(draft.text || draft.reasoning))
        watchdog.abort(
          new ModelFault(
            'loop',
            `${choice.model} repeats itself without end, and calls no tool. It may be too weak for this; try another model.`,
          ),
        );
      else onDraft(draft);
    };
    const signal = AbortSignal.any([stop, watchdog.signal]);
    try {
      const streamed = await this.wire({
        connection,
        choice,
        request,
        refusedFields: this.#refusedFields,
        signal,
        onContent,
      });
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

  #explain(error: unknown): ModelFault {
    const host = hostOf(this.connection);
    const { cause, error: body } = error as { cause?: unknown; error?: unknown };
    const own = cause instanceof CarriedFault ? cause.fault : error;
    if (own instanceof ModelFault) return own;
    if (body) return faultFrom({ host, status: null, body });
    return new ModelFault('cut', `The stream from ${host} broke or could not be read.`);
  }
}

export async function connect(choice: ModelChoice, key: string): Promise<Model> {
  const provider = providerById(choice.provider);
  const { wire } = await WIRES[provider.wire]();
  return new ConnectedModel(wire, choice, { provider, baseUrl: choice.baseUrl, key });
}
