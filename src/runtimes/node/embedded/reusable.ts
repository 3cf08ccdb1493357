import { Sandbox } from '../../sandbox/sandbox.ts';
import reusableSource from './guest/reusable-worker.ts?bundle';
import { workerSource } from './processes.ts';

const START_SECONDS = 60;
/** A process that has not stopped by then is taken to spin. */
const RESET_SECONDS = 1.5;

/** A worker for processes that come one after another. It starts each several times sooner than a new worker would. */
export class ReusableWorker {
  #sandbox: Sandbox | null = null;

  /** Ends the process before, if there was one. */
  async openProcess(): Promise<Sandbox> {
    await this.#sandbox?.run('reset', null, { seconds: RESET_SECONDS }).catch(() => (this.#sandbox = null));
    if (!this.#sandbox) {
      this.#sandbox = await Sandbox.start(reusableSource);
      await this.#sandbox.run('load', workerSource, { seconds: START_SECONDS });
    }
    const { port1, port2 } = new MessageChannel();
    await this.#sandbox.run('open', { port: port2 }, { seconds: START_SECONDS, transfer: [port2] });
    return new Sandbox({ port: port1, end: () => port1.close() });
  }

  end(): void {
    this.#sandbox?.end();
    this.#sandbox = null;
  }
}
