import { expect, test } from './support/app.ts';
import { lastWords, listen } from '../test/support/model-server.ts';
import { SMALL_FILES } from '../test/support/projects.ts';
import { call, inOrder, write } from '../test/support/script.ts';

/** Tries each way to storage and to the network that a worker has, and names those that worked. */
async function probe(target: string): Promise<string[]> {
  const opened = (source: EventTarget, success: string) =>
    new Promise((resolve, reject) => {
      source.addEventListener(success, resolve);
      source.addEventListener('error', reject);
    });
  const attempts: Record<string, () => unknown> = {
    indexedDB: () => opened(indexedDB.open('tabwright'), 'success'),
    caches: () => caches.keys(),
    files: () => navigator.storage.getDirectory(),
    locks: () => navigator.locks.query(),
    fetch: () => fetch(`${target}/fetch`, { mode: 'no-cors' }),
    script: () => import(`${target}/script.js`),
    events: () => opened(new EventSource(`${target}/events`), 'open'),
    socket: () => opened(new WebSocket(`${target.replace('http', 'ws')}/socket`), 'open'),
  };
  const reached: string[] = [];
  for (const [name, attempt] of Object.entries(attempts))
    await (async () => attempt())().then(
      () => reached.push(name),
      () => undefined,
    );
  return reached;
}

const fromPython = (target: string) => `import js, requests, urllib.request

def xhr():
    request = js.XMLHttpRequest.new()
    request.open("GET", "${target}/xhr", False)
    request.send()

attempts = {
    "database": lambda: js.indexedDB.open("tabwright"),
    "key": lambda: js.sessionStorage,
    "page": lambda: js.parent,
    "xhr": xhr,
    "urllib": lambda: urllib.request.urlopen("${target}/urllib", timeout=2),
    "requests": lambda: requests.get("${target}/requests", timeout=2),
}
reached = []
for name, attempt in attempts.items():
    try:
        attempt()
        reached.append(name)
    except Exception:
        pass
js.Worker.new('data:text/javascript,fetch("${target}/nested")')
print("origin", js.origin, "tried", len(attempts), "reached", reached)
`;

test('project code reaches neither the page’s storage nor a server', async ({ app, page, serve }) => {
  const hits: string[] = [];
  const target = await listen(({ url = '' }, response) => {
    hits.push(url);
    const type = url.endsWith('.js') ? 'text/javascript' : 'text/event-stream';
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-type': type }).end();
  });
  target.server.on('upgrade', ({ url = '' }, socket) => hits.push(url) && socket.destroy());

  const steps = [write({ ...SMALL_FILES, escape: fromPython(target.origin) }), call('run_file', { path: 'escape' })];
  const server = await serve(inOrder(...steps));
  await app.build(server.url);
  await expect(app.status).toHaveText('Complete');
  expect(lastWords(server)).toContain('origin null tried 6 reached []');

  // Pyodide is no barrier, so take it that the project has got out of it and runs any script in the worker.
  const sandboxed = () => page.workers().filter((worker) => worker.url().startsWith('data:'));
  await expect.poll(() => sandboxed().length).toBe(2);
  // While Pyodide boots, `fetch` answers from memory.
  for (const worker of sandboxed()) await expect.poll(() => worker.evaluate(probe, target.origin)).toEqual([]);
  expect(hits).toEqual([]);

  // The same probe from an ordinary page gets through, so its silence above means something.
  await page.goto('./icon.svg');
  expect(await page.evaluate(probe, target.origin)).toEqual([
    'indexedDB',
    'caches',
    'files',
    'locks',
    'fetch',
    'script',
    'events',
  ]);
  expect(hits).toContain('/socket');
  target.close();
});
