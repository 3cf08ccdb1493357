// Starts a worker that has no origin, so no storage, and whose policy allows no network.
import { WORKER_LOADER_URL } from './worker-loader.ts';

const HOST_LOAD_MS = 30_000;

const FRAME = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob: data:">
<script>
  addEventListener('message', ({ data, ports }) => {
    self.worker = new Worker('${WORKER_LOADER_URL}', { type: 'module' });
    self.worker.postMessage(data, ports);
  }, { once: true });
</script>`;

function loaded(frame: HTMLIFrameElement, parent: HTMLElement): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Error('The sandbox did not load.'));
    }, HOST_LOAD_MS);
    frame.addEventListener('load', () => {
      clearTimeout(timer);
      resolve();
    });
    parent.append(frame);
  });
}

let host: Promise<HTMLElement> | undefined;

async function loadHost(): Promise<HTMLElement> {
  const frame = Object.assign(document.createElement('iframe'), {
    src: 'sandbox.html',
    hidden: true,
    title: 'Sandbox',
  });
  try {
    await loaded(frame, document.body);
    if (frame.contentDocument?.title !== 'Tabwright sandbox') throw new Error('sandbox.html could not be loaded.');
    return frame.contentDocument.body;
  } catch (error) {
    frame.remove();
    host = undefined;
    throw error;
  }
}

export interface IsolatedWorker {
  port: MessagePort;
  /** Ends it at once, even in an endless loop. */
  end(): void;
}

/** `source` is a module whose default export takes the worker's end of the port. */
export async function startIsolatedWorker(source: string): Promise<IsolatedWorker> {
  const parent = await (host ??= loadHost());
  const frame = parent.ownerDocument.createElement('iframe');
  frame.sandbox.add('allow-scripts');
  frame.srcdoc = FRAME;
  await loaded(frame, parent);
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow?.postMessage(source, '*', [port2]);
  return {
    port: port1,
    end() {
      port1.close();
      frame.remove();
    },
  };
}
