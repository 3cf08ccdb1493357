// Windows and prices from the genai-prices package. It is large, so this module is loaded on demand.
import { calcPrice, findProvider, type ModelPrice } from '@pydantic/genai-prices';
import type { Price } from '../run/settings.ts';

export interface Listed {
  window: number | null;
  price: Price | null;
}

/** The rate for the longest request that the window allows, so that the cap errs on the safe side. */
function rate(prices: ModelPrice, name: string, window: number): number | undefined {
  const value = prices[name];
  if (typeof value !== 'object') return value;
  return value.tiers.findLast((tier) => tier.start < window)?.price ?? value.base;
}

export function lookUp(providerId: string, model: string, window: number): Listed {
  const found = calcPrice({ input_tokens: 1 }, model, { providerId });
  if (!found) return { window: null, price: null };
  const [input, output, cacheRead, cacheWrite] = ['input', 'output', 'cache_read', 'cache_write'].map((name) =>
    rate(found.model_price, `${name}_mtok`, window),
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
