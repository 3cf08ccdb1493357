// What one request is charged at.
import type { Rate } from '../run/model.ts';
import type { ModelChoice } from '../run/settings.ts';
import { listedFacts } from './catalogue.ts';
import { GUESSED_PRICE, isHosted } from './hosted.ts';
import { providerById } from './providers.ts';

export async function rateFor(choice: ModelChoice, inputTokens: number, at: Date): Promise<Rate | null> {
  const { provider, baseUrl, model, isListPrice } = choice;
  const listed =
    isListPrice && (await listedFacts({ provider: providerById(provider), baseUrl }, model, inputTokens, at));
  const price = listed?.price ?? choice.price;
  if (price) return { price, isGuess: false };
  return isHosted(choice) ? { price: GUESSED_PRICE, isGuess: true } : null;
}
