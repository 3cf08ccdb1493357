const LOOP_LENGTH = 1500;
const MAX_PERIOD = 500;

/** Whether a text ends in the same few sentences over and over. A model in that state goes on until its limit. */
export function endsInLoop(text: string): boolean {
  if (text.length < LOOP_LENGTH) return false;
  // Looping lists often count upwards.
  const tail = text.slice(-LOOP_LENGTH).replaceAll(/\d+/g, '0');
  for (let period = 1; period <= Math.min(MAX_PERIOD, tail.length / 3); period++)
    if (tail.slice(1 + period) === tail.slice(1, -period)) return true;
  return false;
}
