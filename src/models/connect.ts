import { ModelFault, type Draft, type Model, type ModelRequest, type ModelResponse, type Rate } from '../run/model.ts';
import type { ModelChoice } from '../run/settings.ts';
import { runningWindow } from './catalogue.ts';
import { isSecret, withoutKey } from './endpoint.ts';
import { faultFrom, faultInFinish } from './faults.ts';
import { CarriedFault, hostOf, type Connection } from './http.ts';
import { providerById, type Provider } from './providers.ts';
import { rateFor } from './rates.ts';
import { replyFrom } from './reply.ts';
import { watchStream } from './watchdog.ts';
import type { Wire } from './wire.ts';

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
  ['reasoning.summary', /reasoning.summar|unsupported parameter: 'reasoning/i],
  ['thinking', /adaptive|thinking\.(type|display)|not support thinking|thinking\W.{0,30}not (permitted|supported)/i],
  ['max_tokens', /max_tokens.{0,80}use .?max_completion_tokens/i],
]);
const OUTPUT_TOO_HIGH =
  /^(?=.*max_?(completion_|output_?)?tokens).*(at most|too (large|high|big)|exceed|less than|maximum|<=|range)/is;

/** OpenRouter wants credit for the longest reply that it might have to give, and says how long a one there is credit for. */
const AFFORDABLE = /can only afford (\d+)/;
/** With less room than this, the last of the credit would go on replies that are cut off. */
const LEAST_AFFORDABLE = 4000;

class ConnectedModel implements Model {
  readonly #refusedFields = new Set<string>();
  /** The endpoint refused this limit on a reply as more than the model can give, so one as high need not be sent. */
  #refusedOutput = Infinity;
  #mustForbidCalls = false;

  constructor(
    private readonly wire: Wire,
    private readonly choice: ModelChoice,
    private readonly connection: Connection,
  ) {}

  rateFor(inputTokens: number, at: Date): Promise<Rate | null> {
    return rateFor(this.choice, inputTokens, at);
  }

  async ask(request: ModelRequest, signal: AbortSignal, onDraft: (draft: Draft) => void): Promise<ModelResponse> {
    try {
      return await this.#askAsAccepted(request, signal, onDraft);
    } catch (fault) {
      const isCredit = fault instanceof ModelFault && fault.kind === 'credit';
      const affordable = isCredit ? Number(AFFORDABLE.exec(fault.message)?.[1] ?? 0) : 0;
      if (affordable < LEAST_AFFORDABLE) throw fault;
      // Not remembered, since credit can be added at any time. The margin is for a dearer route.
      const maxOutput = Math.min(request.maxOutput, Math.floor(affordable * 0.9));
      return this.#askAsAccepted({ ...request, maxOutput, isCapped: true }, signal, onDraft);
    }
  }

  /** Asks again without whatever optional part the endpoint refuses. */
  async #askAsAccepted(
    given: ModelRequest,
    signal: AbortSignal,
    onDraft: (draft: Draft) => void,
  ): Promise<ModelResponse> {
    const request = { ...given, isCapped: given.isCapped && given.maxOutput < this.#refusedOutput };
    try {
      return await this.#askOnce(request, signal, onDraft);
    } catch (error) {
      const { kind, message, details } = this.#explain(error);
      const [field] =
        [...OPTIONAL_FIELDS].find(([name, named]) => !this.#refusedFields.has(name) && named.test(message)) ?? [];
      const isLimitTooHigh = request.isCapped && OUTPUT_TOO_HIGH.test(message);
      if (kind !== 'request' || !(field || isLimitTooHigh))
        throw new ModelFault(kind, withoutKey(message, this.connection.key), details);
      if (field) this.#refusedFields.add(field);
      else this.#refusedOutput = request.maxOutput;
      return this.#askAsAccepted(request, signal, onDraft);
    }
  }

  async #askOnce(
    request: ModelRequest,
    signal: AbortSignal,
    onContent: (draft: Draft) => void,
  ): Promise<ModelResponse> {
    const { connection, choice } = this;
    await this.#requireUsable();
    const learned = { refusedFields: this.#refusedFields, mustForbidCalls: this.#mustForbidCalls };
    const streamed = await watchStream(this.wire, { connection, choice, request, ...learned, signal, onContent });
    const { usage, cost } = streamed;
    const fault = faultInFinish(hostOf(connection), streamed);
    if (fault) throw fault;
    if (!request.mayCall && streamed.draft.calls.length > 0 && !learned.mustForbidCalls) {
      this.#mustForbidCalls = true;
      const message = `${choice.model} called a tool when it was asked for a summary.`;
      throw new ModelFault('malformed', message, { retryAfterMs: 0, billed: { usage, cost } });
    }
    const author = { baseUrl: choice.baseUrl, model: choice.model };
    const reply = { ...replyFrom(streamed, request, connection.provider), author };
    // Whatever a server echoes, the key and its workspace stay out of the log.
    const secrets = [connection.key, connection.workspace ?? ''].filter(isSecret);
    const json = secrets.reduce(withoutKey, JSON.stringify(reply));
    return { reply: JSON.parse(json) as typeof reply, usage, cost };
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

  #explain(error: unknown): ModelFault {
    const host = hostOf(this.connection);
    const { cause, error: body } = error as { cause?: unknown; error?: unknown };
    const own = cause instanceof CarriedFault ? cause.fault : error;
    if (own instanceof ModelFault) return own;
    if (body) return faultFrom({ host, status: null, body });
    return new ModelFault('cut', `The stream from ${host} broke or could not be read.`);
  }
}

export async function connect(choice: ModelChoice, key: string, workspace = ''): Promise<Model> {
  const provider = providerById(choice.provider);
  const { wire } = await WIRES[provider.wire]();
  return new ConnectedModel(wire, choice, { provider, baseUrl: choice.baseUrl, key, workspace });
}
