import type { CodeEnvironment } from '../../machine/environment.ts';
import type { RunState } from '../../run/state.ts';
import { loadEngine } from '../app/lazy.ts';
import { preferences } from '../app/preferences.svelte.ts';
import type { RunView } from './run-view.svelte.ts';

/** A sender does not choose the time limit. */
export function checkSecondsOf(run: RunView): number {
  return (run.received ? preferences.value.defaults : run.latest.settings).checkSeconds;
}

/** For running a run's latest code outside its log. */
export async function outsideTheLog(run: RunView, signal: AbortSignal): Promise<[RunState, CodeEnvironment]> {
  const { state, read } = run.session.journal;
  const checkSeconds = checkSecondsOf(run);
  const { runtimes, syntax } = await loadEngine();
  const runtime = runtimes.following(() => run.runtimeChoice);
  return [
    { ...state, settings: { ...state.settings, checkSeconds } },
    { runtime, syntax, read, signal },
  ];
}
