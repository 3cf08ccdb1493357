import pLimit from 'p-limit';
import type { ProjectFiles } from '../run/runtime.ts';
import type { Language, Measurement } from './metrics.ts';
import type { Answer, Job } from './worker.ts';

const MAX_SECONDS = 300;
/** WebAssembly memory never shrinks, so a worker that has nothing to do is ended. */
const IDLE_MS = 20_000;

let worker: Worker | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;
const inTurn = pLimit(1);

function endWorker(): void {
  worker?.terminate();
  worker = null;
}

async function measureNow(job: Job): Promise<Measurement> {
  clearTimeout(timer);
  const current = (worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
  const answer = await new Promise<Answer>((resolve) => {
    current.onmessage = ({ data }: MessageEvent<Answer>) => resolve(data);
    current.onerror = () => resolve({ failure: 'its worker could not be loaded' });
    timer = setTimeout(() => resolve({ failure: `it took more than ${MAX_SECONDS} s` }), MAX_SECONDS * 1000);
    current.postMessage(job);
  });
  clearTimeout(timer);
  if ('failure' in answer || answer.isSpent) endWorker();
  else timer = setTimeout(endWorker, IDLE_MS);
  if ('failure' in answer) throw new Error(`Measuring failed: ${answer.failure}.`);
  return answer.measurement;
}

/** Measures in a worker, one solution at a time. A job whose signal fires while it waits is dropped. */
export function measure(files: ProjectFiles, language: Language, signal?: AbortSignal): Promise<Measurement> {
  return inTurn(() => {
    signal?.throwIfAborted();
    return measureNow({ files, language });
  });
}
