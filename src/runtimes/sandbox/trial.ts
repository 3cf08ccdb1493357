// Reads what a trial sends back. All of it is untrusted.
import { z } from 'zod';
import { testResult } from '../../run/check.ts';
import type { JobLimits } from '../../run/runtime.ts';
import type { Trial, TrialResult, TrialRun } from '../../run/trials.ts';
import { JobAborted, type JobOptions } from './sandbox.ts';

const notice = z.union([
  z.object({ running: testResult.pick({ id: true }).nullable() }),
  z.object({ result: testResult.pick({ id: true, outcome: true, path: true }) }),
  /** They ran since the notice before. */
  z.object({ probes: z.array(z.int()), turns: z.int() }),
  z.object({ hangs: z.literal(true) }),
]);

/** With `endsAtFailure`, the sandbox is ended as soon as a test has failed. */
export async function collectTrial(
  run: (options: JobOptions) => Promise<unknown>,
  { seconds, signal }: JobLimits,
  testSeconds: Trial['testSeconds'],
  endsAtFailure = false,
): Promise<TrialRun> {
  const [results, reached] = [new Map<string, TrialResult>(), new Map<string, Set<number>>()];
  const failure = new AbortController();
  let [running, since] = ['', performance.now()];
  let timer: ReturnType<typeof setTimeout> | undefined;
  function enter(id: string): void {
    [running, since] = [id, performance.now()];
    const allowed = testSeconds?.get(id);
    clearTimeout(timer);
    if (allowed) timer = setTimeout(() => failure.abort(new JobAborted('timeout', 'A test hangs')), allowed * 1000);
  }
  let turns = 0;
  function onNotice(value: unknown): void {
    const parsed = notice.parse(value);
    // The test may go on to catch the error that ended its loop.
    const given = 'hangs' in parsed ? { result: { id: running, outcome: 'failed' as const, path: null } } : parsed;
    if ('probes' in given) turns += given.turns;
    if (failure.signal.aborted) return;
    if ('probes' in given) reached.set(running, new Set([...(reached.get(running) ?? []), ...given.probes]));
    else if ('running' in given) enter(given.running?.id ?? '');
    else {
      const { id, outcome } = given.result;
      const known = results.get(id);
      if (id === running) clearTimeout(timer);
      if (known?.outcome === 'failed') return;
      results.set(id, { ...given.result, seconds: known?.seconds ?? (performance.now() - since) / 1000 });
      if (outcome === 'failed' && endsAtFailure) failure.abort();
    }
  }
  let aborted: TrialRun['aborted'] = null;
  try {
    await run({ seconds, signal: AbortSignal.any([signal, failure.signal]), onNotice });
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof JobAborted) aborted = error.reason;
    else if (!failure.signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
  }
  if (aborted && running && results.get(running)?.outcome !== 'failed')
    results.set(running, { id: running, outcome: 'failed', path: null, seconds });
  return { results: [...results.values()], aborted, reached, turns };
}
