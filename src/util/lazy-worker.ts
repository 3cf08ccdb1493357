import pLimit from 'p-limit';
import { NOT_DOWNLOADED } from './app-files.ts';

const MAX_SECONDS = 300;
/** WebAssembly memory never shrinks, so a worker that has nothing to do is ended. */
const IDLE_MS = 20_000;

/** A worker that `isSpent` is unfit for another job. */
export type WorkerAnswer<Value> = { value: Value; isSpent?: boolean } | { failure: string };

/** Gives a worker one job at a time, starting it when needed. A job whose signal fires while it waits is dropped. */
export class LazyWorker<Job> {
  #worker: Worker | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #inTurn = pLimit(1);

  /** `work` names what it does, for messages. */
  constructor(
    private readonly work: string,
    private readonly start: () => Worker,
  ) {}

  run<Value>(job: Job, signal?: AbortSignal): Promise<Value> {
    return this.#inTurn(async () => {
      signal?.throwIfAborted();
      clearTimeout(this.#timer);
      const worker = (this.#worker ??= this.start());
      const answer = await new Promise<WorkerAnswer<Value>>((resolve) => {
        worker.onmessage = ({ data }: MessageEvent<WorkerAnswer<Value>>) => resolve(data);
        // Only an error that the worker's own code threw has a message.
        worker.onerror = ({ message }) => resolve({ failure: message || NOT_DOWNLOADED });
        this.#timer = setTimeout(() => resolve({ failure: `it took more than ${MAX_SECONDS} s` }), MAX_SECONDS * 1000);
        worker.postMessage(job);
      });
      clearTimeout(this.#timer);
      if ('failure' in answer || answer.isSpent) this.#end();
      else this.#timer = setTimeout(() => this.#end(), IDLE_MS);
      if ('failure' in answer)
        throw new Error(answer.failure === NOT_DOWNLOADED ? NOT_DOWNLOADED : `${this.work} failed: ${answer.failure}.`);
      return answer.value;
    });
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = null;
  }
}
