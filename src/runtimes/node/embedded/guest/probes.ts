// Hears the probes that tell which code has run. See run/mutants.ts.
import type { TestResult } from '../../../../run/check.ts';
import { LOOP_PROBE, PROBE_EVENT } from '../../../../run/mutants.ts';
import type { Notify } from '../../../sandbox/serve-jobs.ts';
import type { Launch } from '../jobs.ts';
import { loop } from './event-loop.ts';

export const probes = new Set<number>();

export function listenForProbes(onTurn?: () => void): void {
  const value = (id: number): unknown => (id === LOOP_PROBE ? onTurn?.() : probes.add(id));
  Object.defineProperty(globalThis, Symbol.for(PROBE_EVENT), { value });
}

/** Sends the probes that have run ahead of each other notice, so that they are known by the test that ran them. */
export function inTrial(notify: Notify, trial: Launch['trial']): Notify {
  if (!trial) return notify;
  const { maxTurns, stopsAtFailure } = trial;
  let turns = 0;
  listenForProbes(() => {
    if (++turns <= maxTurns) return;
    if (turns === maxTurns + 1) notify({ hangs: true });
    throw new Error('This loop does not end.');
  });
  return (notice) => {
    if (probes.size + turns > 0) notify({ probes: [...probes], turns });
    probes.clear();
    turns = 0;
    notify(notice);
    // The next test might spin, and the worker could then not be used again.
    if (stopsAtFailure && (notice as { result?: TestResult }).result?.outcome === 'failed') loop.stop();
  };
}
