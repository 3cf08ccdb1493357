// The worker's end of `Sandbox`.
import { withBatches, type Batch } from './batches.ts';

export type Notify = (value: unknown) => void;
export type Job = (input: never, notify: Notify) => unknown;

/** `keep` gives the form in which each value of a batch waits for its job. */
export function serveJobs(
  port: MessagePort,
  jobs: Record<string, Job>,
  explain: (error: unknown) => string,
  keep = (value: unknown): unknown => value,
): void {
  const crash = (error: unknown): void => {
    port.postMessage({ type: 'crashed', message: explain(error) });
  };
  const notify: Notify = (value) => {
    port.postMessage({ type: 'notice', value });
  };
  // A fatal error in WebAssembly surfaces here, and the job's own promise never settles.
  self.addEventListener('error', (event) => {
    event.preventDefault();
    crash(event.error);
  });
  const ahead: Batch[] = [];
  const run = (job: string, input: never): unknown => {
    if (job === 'batch') {
      const { field, entries } = input as Batch;
      ahead.push({ field, entries: entries.map(([key, value]) => [key, keep(value)]) });
    }
    return job === 'ping' || job === 'batch' ? null : jobs[job]?.(withBatches(input, ahead.splice(0)), notify);
  };
  port.onmessage = async ({ data: { job, input } }: MessageEvent<{ job: string; input: never }>) => {
    try {
      port.postMessage({ type: 'done', value: await run(job, input) });
    } catch (error) {
      crash(error);
    }
  };
}
