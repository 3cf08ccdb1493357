export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)];
export const median = (values: number[]) => quantile(values, 0.5);

export async function timed(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return Math.round(performance.now() - started);
}
