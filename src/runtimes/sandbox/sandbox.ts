import { z } from 'zod';
import { inBatches } from './batches.ts';
import { startIsolatedWorker, type IsolatedWorker } from './frame.ts';

const PING_SECONDS = 5;
const BATCH_SECONDS = 60;
const MAX_NOTICES = 200_000;

// Plain messages, not an RPC library: those hand out proxies through which the worker could reach the page's objects.
const fromWorker = z.discriminatedUnion('type', [
  z.object({ type: z.literal('notice'), value: z.unknown() }),
  z.object({ type: z.literal('tainted') }),
  z.object({ type: z.literal('done'), value: z.unknown() }),
  z.object({ type: z.literal('crashed'), message: z.string() }),
]);

/** A job that never finished. The sandbox that ran it is gone. */
export class JobAborted extends Error {
  constructor(
    readonly reason: 'timeout' | 'crash',
    message: string,
  ) {
    super(message);
  }
}

export interface JobOptions {
  seconds: number;
  signal?: AbortSignal;
  transfer?: Transferable[];
  /** Gets untrusted data. If it throws, the job counts as crashed. */
  onNotice?: (value: unknown) => void;
}

/** An isolated worker that runs one job at a time. The page keeps the time, since a worker can hang or die silently. */
export class Sandbox {
  /** The worker said, while it could still be believed, that it was about to run what it cannot undo. */
  isTainted = false;
  #hasEnded = false;

  constructor(private readonly worker: IsolatedWorker) {}

  static async start(source: string): Promise<Sandbox> {
    return new Sandbox(await startIsolatedWorker(source));
  }

  /** Resolves to untrusted data. Any failure ends the sandbox. */
  async run(job: string, input: unknown, options: JobOptions): Promise<unknown> {
    const { ahead, rest } = inBatches(input);
    for (const batch of ahead) await this.#send('batch', batch, { seconds: BATCH_SECONDS });
    // The next job must not get these files.
    if (ahead.length > 0 && options.signal?.aborted) this.end();
    return this.#send(job, rest, options);
  }

  async #send(job: string, input: unknown, { seconds, signal, onNotice, transfer = [] }: JobOptions): Promise<unknown> {
    signal?.throwIfAborted();
    if (this.#hasEnded) throw new JobAborted('crash', 'The sandbox has ended');
    const { port } = this.worker;
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const onAbort = (): void => {
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      reject(new JobAborted('timeout', `Timed out after ${seconds} s`));
    }, seconds * 1000);
    signal?.addEventListener('abort', onAbort);

    let notices = 0;
    port.onmessage = ({ data }) => {
      try {
        const message = fromWorker.parse(data);
        if (message.type === 'done') resolve(message.value);
        else if (message.type === 'tainted') this.isTainted = true;
        else if (message.type === 'crashed') reject(new JobAborted('crash', message.message.slice(0, 2000)));
        else if (++notices > MAX_NOTICES) reject(new JobAborted('crash', 'The sandbox sent too many messages'));
        else onNotice?.(message.value);
      } catch {
        reject(new JobAborted('crash', 'The sandbox sent a message that makes no sense'));
      }
    };
    port.postMessage({ job, input }, transfer);
    try {
      return await promise;
    } catch (error) {
      this.end();
      throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', onAbort);
      port.onmessage = null;
    }
  }

  /** Sandboxes share a process, so one that exhausts its memory takes the idle ones with it. */
  async isAlive(seconds = PING_SECONDS): Promise<boolean> {
    return this.run('ping', null, { seconds }).then(
      () => true,
      () => false,
    );
  }

  end(): void {
    this.#hasEnded = true;
    this.worker.end();
  }
}
