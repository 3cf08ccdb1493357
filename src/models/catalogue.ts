// What is known about an endpoint's models: from the endpoint first, then from the price list.
import { z } from 'zod';
import type { Price } from '../run/settings.ts';
import { request, type Connection } from './http.ts';
import type { Provider } from './providers.ts';

const LOOKUP_MS = 10_000;
/** Larger windows cost more for each call and rarely help, since each instruction starts afresh. */
export const MAX_DEFAULT_WINDOW = 128_000;

const NOT_FOR_CHAT = /embed|whisper|tts|transcribe|moderation|dall-e|image|audio|realtime|ocr|guard|sora|veo|imagen/i;

export interface ModelFacts {
  id: string;
  window: number | null;
  price: Price | null;
  /** The price is the price list's, and not the endpoint's own. */
  isListPrice?: true;
}

const size = z.int().positive().optional().catch(undefined);
const perToken = z.coerce.number().nonnegative().optional().catch(undefined);
const listing = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      context_length: size,
      context_window: size,
      max_context_length: size,
      max_input_tokens: size,
      max_model_len: size,
      pricing: z
        .object({ prompt: perToken, completion: perToken, input_cache_read: perToken, input_cache_write: perToken })
        .optional()
        .catch(undefined),
      supported_parameters: z.array(z.string()).optional().catch(undefined),
    }),
  ),
});
type Entry = z.infer<typeof listing>['data'][number];

async function getJson(connection: Connection, url: string): Promise<unknown> {
  return (await request(connection, url, { signal: AbortSignal.timeout(LOOKUP_MS) })).json();
}

function statedPrice({ pricing }: Entry): Price | null {
  if (pricing?.prompt === undefined || pricing.completion === undefined) return null;
  const perMillion = (dollars: number): number => Number((dollars * 1e6).toPrecision(6));
  return {
    input: perMillion(pricing.prompt),
    output: perMillion(pricing.completion),
    cacheRead: perMillion(pricing.input_cache_read ?? pricing.prompt),
    cacheWrite: perMillion(pricing.input_cache_write ?? pricing.prompt),
  };
}

/** From the price list alone. The price is that of a request of this size, at this time. */
export async function listedFacts(
  { provider, baseUrl }: Omit<Connection, 'key'>,
  id: string,
  inputTokens?: number,
  at?: Date,
): Promise<ModelFacts> {
  if (provider.isLocal) return { id, window: null, price: null };
  const { lookUp, priceListAt } = await import('./price-list.ts');
  const priceList = provider.priceList ?? priceListAt(baseUrl);
  const listed = priceList ? lookUp(priceList, id, inputTokens, at) : { window: null, price: null };
  return { id, ...listed, ...(listed.price && { isListPrice: true }) };
}

export async function listModels(connection: Connection): Promise<ModelFacts[]> {
  const query = connection.provider.wire === 'anthropic' ? '?limit=1000' : '';
  const parsed = listing.safeParse(await getJson(connection, `${connection.baseUrl}/models${query}`));
  const usable = (parsed.data?.data ?? []).filter(
    (entry) => !NOT_FOR_CHAT.test(entry.id) && entry.supported_parameters?.includes('tools') !== false,
  );
  const models = usable.map(async (entry) => {
    const listed = await listedFacts(connection, entry.id.replace(/^models\//, ''));
    const window =
      entry.context_length ??
      entry.context_window ??
      entry.max_context_length ??
      entry.max_input_tokens ??
      entry.max_model_len;
    const price = statedPrice(entry);
    return { ...(price ? { id: listed.id, price } : listed), window: window ?? listed.window };
  });
  return Promise.all(models);
}

const ollamaModels = z.object({ models: z.array(z.object({ name: z.string(), context_length: size })) });
const llamaProperties = z.object({ default_generation_settings: z.object({ n_ctx: size }) });
const studioModels = z.object({ data: z.array(z.object({ id: z.string(), loaded_context_length: size })) });

/** The window that a local server has really loaded the model with, often far below what the model could take. */
export async function runningWindow(connection: Connection, model: string): Promise<number | null> {
  const read = async <Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.infer<Schema> | undefined> =>
    schema.safeParse(await getJson(connection, connection.baseUrl.replace(/\/v1$/, '') + path).catch(() => null)).data;
  switch (connection.provider.windowFrom) {
    case 'ollama': {
      const loaded = (await read('/api/ps', ollamaModels))?.models;
      return loaded?.find(({ name }) => name === model || name === `${model}:latest`)?.context_length ?? null;
    }
    case 'llama.cpp':
      return (await read('/props', llamaProperties))?.default_generation_settings.n_ctx ?? null;
    case 'lm-studio':
      return (
        (await read('/api/v0/models', studioModels))?.data.find(({ id }) => id === model)?.loaded_context_length ?? null
      );
    case null:
      return null;
  }
}

/** All that can be learned about one model. An endpoint that will not say leaves the price list's facts. */
export async function describeModel(connection: Connection, id: string): Promise<ModelFacts> {
  const [offered, running, listed] = await Promise.all([
    listModels(connection).catch(() => []),
    runningWindow(connection, id),
    listedFacts(connection, id),
  ]);
  const stated = offered.find((model) => model.id === id);
  return { ...(stated?.price ? stated : listed), id, window: running ?? stated?.window ?? listed.window };
}

export function defaultWindow({ window }: Pick<ModelFacts, 'window'>, { usualWindow }: Provider): number {
  return Math.min(window ?? usualWindow, MAX_DEFAULT_WINDOW);
}
