import { providerById } from '../../models/providers.ts';
import type { ModelChoice } from '../../run/settings.ts';
import { keyFor } from '../../storage/keys.ts';

export function lacksKey({ provider, baseUrl }: ModelChoice): boolean {
  return Boolean(providerById(provider).keysUrl) && !keyFor(baseUrl);
}
