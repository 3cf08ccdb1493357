import type { Estimate } from '../../scoring/estimate.ts';

/** A share from 0 to 1, shown from 0 to 100. */
export function formatScore(share: number | null, isSigned = false): string {
  if (share === null) return '–';
  const signDisplay = isSigned ? 'exceptZero' : 'negative';
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return (100 * share).toLocaleString('en', { ...digits, signDisplay }).replace('-', '−');
}

export function describeInterval(estimate: Estimate, isSigned = false): string {
  if (!estimate.interval) return `none: ${estimate.whyNone}`;
  const { low, high, degreesOfFreedom } = estimate.interval;
  return degreesOfFreedom === null
    ? 'the attempts did not vary'
    : `${formatScore(low, isSigned)} to ${formatScore(high, isSigned)}`;
}

export function describeEstimate(estimate: Estimate): string {
  return `${formatScore(estimate.mean)} (95% interval: ${describeInterval(estimate)})`;
}
