// What @webcontainer/api finds in its frame: the objects that it calls through Comlink, backed by host.ts.
import { Comlink } from '/comlink.js';

const listeners = new Set();
const processes = new Map();

async function call(name, ...args) {
  const response = await fetch('/call', { method: 'POST', body: JSON.stringify({ name, args }) });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).value;
}

const bytesOf = (data) => (typeof data === 'string' ? new TextEncoder().encode(data) : data);

const fs = {
  mkdir: (...args) => call('mkdir', ...args),
  rm: (...args) => call('rm', ...args),
  readFile: (path) => call('readFile', path),
  writeFile: (path, data) => call('writeFile', path, [...bytesOf(data)]),
};

const instance = {
  fs: () => Comlink.proxy(fs),
  previewScript: () => undefined,
  runtimeInfo: () => call('runtimeInfo'),
  teardown: () => call('teardown'),
  on(event, listener) {
    const entry = { event, listener };
    listeners.add(entry);
    return Comlink.proxy(() => void listeners.delete(entry));
  },
  async run(command, _stdout, _stderr, output) {
    const id = crypto.randomUUID();
    const { promise: onExit, resolve: exit } = Promise.withResolvers();
    processes.set(id, { output, exit });
    await call('spawn', id, command);
    // Requests that are under way together can overtake each other, and keys must not.
    let written = Promise.resolve();
    return Comlink.proxy({
      onExit,
      kill: () => call('kill', id),
      write: (text) => (written = written.then(() => call('write', id, text))),
      resize: () => undefined,
    });
  },
};

const events = new EventSource('/events');
let delivered = Promise.resolve();
events.onmessage = ({ data }) => {
  const [type, ...args] = JSON.parse(data);
  delivered = delivered.then(async () => {
    if (type === 'output') await processes.get(args[0]).output?.(bytesOf(args[1]));
    else if (type === 'exit') processes.get(args[0]).exit(args[1]);
    else for (const { event, listener } of listeners) if (event === type) listener(...args);
  });
};
events.onopen = () => {
  const { port1, port2 } = new MessageChannel();
  Comlink.expose({ build: () => Comlink.proxy(instance) }, port1);
  parent.postMessage({ type: 'init' }, '*', [port2]);
};
