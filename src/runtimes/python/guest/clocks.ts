/** Two microseconds: the least step that survives the clock's rounding. */
const TICK_MS = 0.002;

/** Browsers blunt their clocks, so two `datetime.now()` calls would tie, and sorting by time would differ from CPython. */
export function sharpenClocks(): void {
  const [wall, monotonic] = [Date.now, performance.now.bind(performance)];
  const origin = wall() - monotonic();
  let [lastWall, lastMonotonic] = [0, 0];
  Date.now = () => (lastWall = Math.max(wall(), origin + monotonic(), lastWall + TICK_MS));
  performance.now = () => (lastMonotonic = Math.max(monotonic(), lastMonotonic + 1e-6));
}
