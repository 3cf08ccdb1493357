import type { Job } from './container.ts';

const POLL_MS = 200;

/** Passes on what a job adds to its output file, until it has ended or been stopped. */
export async function followOutput(job: Job, running: Promise<unknown>, write: (text: string) => void): Promise<void> {
  const ended = Promise.allSettled([running]).then(() => true);
  let passed = 0;
  for (let isOver = false; !isOver;) {
    isOver = await Promise.race([ended, new Promise<false>((resolve) => setTimeout(resolve, POLL_MS, false))]);
    const added = (await job.read('output.txt')).slice(passed);
    passed += added.length;
    if (added) write(added);
  }
}
