// How many planted faults the tests catch, on a sample that fits a time budget.
import type { Mutant, Mutation } from '../../run/mutants.ts';
import type { Planter } from './planter.ts';
import type { Candidate } from './survey.ts';

const MAX_SURVIVORS = 200;

/** One for each line, those on changed lines first. */
export function drawSample(candidates: readonly Candidate[]): Candidate[] {
  const byLine = new Map<string, Candidate>();
  for (const each of candidates.filter(({ isOutput }) => !isOutput)) {
    const line = `${each.mutant.path}:${each.mutant.line}`;
    if (each.lot < (byLine.get(line)?.lot ?? 'z')) byLine.set(line, each);
  }
  // The start of a lot chose it within its line, which favours lines that have many.
  const rank = ({ isChanged, lot }: Candidate): string => `${Number(!isChanged)}${lot.slice(-16)}`;
  return [...byLine.values()].sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

/** `onResult` hears of every mutant that counts. */
export async function trySample(
  planter: Planter,
  { seconds, signal }: { seconds: number; signal: AbortSignal },
  onResult?: (mutant: Mutant, isCaught: boolean) => void,
): Promise<Mutation> {
  const sample = drawSample(planter.survey.candidates);
  const waiting = sample.toReversed();
  const survivors: Mutant[] = [];
  let caught = 0;
  // What is under way at the deadline is finished: a survivor takes longest, and dropping it would flatter the tests.
  const deadline = performance.now() + seconds * 1000;
  async function work(): Promise<void> {
    for (let next; performance.now() < deadline && (next = waiting.pop());) {
      const effect = await planter.plant(next.mutant, next.tests, true, signal);
      if (effect === 'void') continue;
      if (effect.length > 0) caught++;
      else survivors.push(next.mutant);
      onResult?.(next.mutant, effect.length > 0);
    }
  }
  await Promise.all(Array.from({ length: planter.trials.lanes }, work));
  survivors.sort((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1));
  const tried = caught + survivors.length;
  return { tried, caught, possible: tried + waiting.length, survivors: survivors.slice(0, MAX_SURVIVORS) };
}
