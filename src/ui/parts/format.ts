import type { UsageReport } from '../../run/report.ts';
import type { Price } from '../../run/settings.ts';

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatCount(count: number | null): string {
  return count === null ? 'unknown' : compact.format(count).replace('K', 'k');
}

export function formatWhole(value: number): string {
  return Math.round(value).toLocaleString('en');
}

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${(bytes / 1e6).toFixed(1)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

export function formatPrice(price: Price | null): string {
  return price ? `$${price.input} in, $${price.output} out` : 'price unknown';
}

export function formatTokens({ inputTokens, cachedInputTokens, outputTokens }: UsageReport): string {
  if (inputTokens === null) return 'not reported';
  const cached = cachedInputTokens ? ` (${formatCount(cachedInputTokens)} cached)` : '';
  return `${formatCount(inputTokens)} in${cached}, ${formatCount(outputTokens)} out`;
}

export function formatTime(time: number): string {
  return dateAndTime.format(time);
}

/** The labels that count nothing are a gate's name, which explains little where its findings are not listed. */
const CAVEATS = new Map([
  ['preexisting', 'failures that came with the project'],
  ['partial', 'only partly checked'],
  ['incomplete', 'a part is missing'],
  ['untested', 'no test passes'],
  ['interference', 'code that can sway the tests'],
  ['shadowing', 'a file shadows the test runner'],
]);

export const formatCaveat = (label: string): string => CAVEATS.get(label) ?? label;
