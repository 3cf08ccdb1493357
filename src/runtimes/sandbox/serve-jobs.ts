// The worker's end of `Sandbox`.

export type Notify = (value: unknown) => void;
export type Job = (input: never, notify: Notify) => unknown;

export function serveJobs(port: MessagePort, jobs: Record<string, Job>, explain: (error: unknown) => string): void {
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
  port.onmessage = async ({ data: { job, input } }: MessageEvent<{ job: string; input: never }>) => {
    try {
      port.postMessage({ type: 'done', value: job === 'ping' ? null : await jobs[job]?.(input, notify) });
    } catch (error) {
      crash(error);
    }
  };
}
