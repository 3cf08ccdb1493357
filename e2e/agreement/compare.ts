type Outcomes = Record<string, string | undefined>;

const LEAST_AGREEMENT = 0.99;

/** A test that only one side has counts against agreement. */
export function compare(native: Outcomes, here: Outcomes, lintErrors: number) {
  const ids = [...new Set([...Object.keys(native), ...Object.keys(here)])];
  const differing = ids.filter((id) => native[id] !== here[id]);
  // A file or a class that cannot be collected fails under its own id, and takes its tests with it.
  const failed = ids.filter((id) => native[id] === 'failed');
  const failsNatively = (id: string): boolean => failed.some((each) => id === each || id.startsWith(`${each}::`));
  const falsePasses = differing.filter((id) => here[id] === 'passed' && failsNatively(id));
  const passedNatively = ids.filter((id) => native[id] === 'passed').length;
  const agreement = (ids.length - differing.length) / Math.max(ids.length, 1);
  const isMet = passedNatively > 0 && agreement >= LEAST_AGREEMENT && falsePasses.length + lintErrors === 0;
  return { tests: ids.length, passedNatively, differing, falsePasses, agreement, isMet };
}
