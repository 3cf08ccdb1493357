// Which models cost money, and what one is taken to cost when its price is unknown.
import type { ModelChoice, Price } from '../run/settings.ts';
import { providerById } from './providers.ts';

/** For a hosted model whose price is unknown, so that a cap still holds. Few models cost more. */
export const GUESSED_PRICE: Price = { input: 15, cacheRead: 1.5, cacheWrite: 18.75, output: 75 };

const OWN_NETWORK =
  /^(localhost|127(\.\d+){3}|10(\.\d+){3}|(192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[::1\]|.*\.(local|localhost))$/;

/** Someone bills for it, as far as can be told: a provider that issues keys, or any server beyond the user's own network. */
export function isHosted({ provider, baseUrl }: Pick<ModelChoice, 'provider' | 'baseUrl'>): boolean {
  const { keysUrl, isLocal } = providerById(provider);
  return keysUrl !== null || (!isLocal && !OWN_NETWORK.test(URL.canParse(baseUrl) ? new URL(baseUrl).hostname : ''));
}
