import type { Totals, Usage } from './messages.ts';
import type { Price } from './settings.ts';

/** In dollars, or null when the usage or the price is unknown. */
export function costOf(usage: Usage | null, price: Price | null): number | null {
  if (!usage || !price) return null;
  const uncached = Math.max(0, usage.input - usage.cacheRead - usage.cacheWrite);
  const microdollars =
    uncached * price.input +
    usage.cacheRead * price.cacheRead +
    usage.cacheWrite * price.cacheWrite +
    usage.output * price.output;
  return microdollars / 1e6;
}

/** What counts against a cap. */
export const spentOf = ({ cost, guessed = 0 }: Pick<Totals, 'cost' | 'guessed'>): number => cost + guessed;
