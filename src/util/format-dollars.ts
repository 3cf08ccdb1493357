export function formatDollars(dollars: number | null): string {
  if (dollars === null) return 'unknown';
  return `$${dollars.toFixed(dollars > 0 && dollars < 0.1 ? 3 : 2)}`;
}
