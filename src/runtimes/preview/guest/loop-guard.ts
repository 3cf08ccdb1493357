// A frame may share its thread with the sandboxes, or with our own page, so an endless loop has to end itself.
import { IN_LOOP } from './prepare-script.ts';

const MAX_SECONDS = 4;
const TURNS_PER_LOOK = 256;

export function guardLoops(): void {
  const now = performance.now.bind(performance);
  const nextTask = new MessageChannel();
  let [turns, since]: [number, number | null] = [0, null];
  nextTask.port1.onmessage = () => (since = null);
  function inLoop(): void {
    if (++turns < TURNS_PER_LOOK) return;
    if (since === null) nextTask.port2.postMessage(null);
    since ??= now();
    // The count stays full, so that a loop which catches this meets it again at once.
    if (now() - since > MAX_SECONDS * 1000)
      throw new RangeError(`This loop ran for ${MAX_SECONDS} s without a break, and was stopped.`);
    turns = 0;
  }
  Object.defineProperty(window, IN_LOOP, { value: inLoop });
  // Waiting for the user is no work.
  for (const name of ['alert', 'confirm', 'prompt'] as const) {
    const ask = window[name].bind(window);
    Reflect.set(window, name, (...given: [string]) => {
      const answer: unknown = Reflect.apply(ask, window, given);
      since &&= now();
      return answer;
    });
  }
}
