import type { ProjectFiles } from '../run/runtime.ts';
import { LazyWorker } from '../util/lazy-worker.ts';
import type { Language, Measurement } from './metrics.ts';
import type { Job } from './worker.ts';

const worker = new LazyWorker<Job>(
  'Measuring',
  () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);

/** Measures in a worker, one solution at a time. A job whose signal fires while it waits is dropped. */
export function measure(files: ProjectFiles, language: Language, signal?: AbortSignal): Promise<Measurement> {
  return worker.run({ files, language }, signal);
}
