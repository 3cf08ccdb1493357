// Windows and prices from the genai-prices package. It is large, so this module is loaded on demand.
import { calcPrice, findProvider, type ModelPrice } from '@pydantic/genai-prices';
import type { Price } from '../run/settings.ts';

export interface Listed {
  window: number | null;
  price: Price | null;
}

/** Some models cost more for each token of a long request. */
function rate(prices: ModelPrice, name: string, inputTokens: number): number | undefined {
  const value = prices[name];
  if (typeof value !== 'object') return value;
  return value.tiers.findLast((tier) => tier.start < inputTokens)?.price ?? value.base;
}

/** The price is that of a request of this size, at this time. */
export function lookUp(providerId: string, model: string, inputTokens = 1, timestamp = new Date()): Listed {
  const found = calcPrice({ input_tokens: 1 }, model, { providerId, timestamp });
  if (!found) return { window: null, price: null };
  const [input, output, cacheRead, cacheWrite] = ['input', 'output', 'cache_read', 'cache_write'].map((name) =>
    rate(found.model_price, `${name}_mtok`, inputTokens),
  );
  const isPriced = input !== undefined && output !== undefined;
  return {
    window: found.model.context_window ?? null,
    price: isPriced ? { input, output, cacheRead: cacheRead ?? input, cacheWrite: cacheWrite ?? input } : null,
  };
}

export function priceListAt(baseUrl: string): string | null {
  return findProvider({ providerApiUrl: baseUrl })?.id ?? null;
}
