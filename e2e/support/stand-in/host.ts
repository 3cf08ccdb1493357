// A stand-in for StackBlitz on loopback. The real @webcontainer/api client boots from it, and its commands run on
// real Node. It tests our adapter, and says nothing about StackBlitz's runtime.
import { spawn, type ChildProcess } from 'node:child_process';
import { readFileSync, realpathSync, watch } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { request as forward, type RequestListener, type ServerResponse } from 'node:http';
import { join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { folderWith } from '../../../test/support/folders.ts';
import { listen } from '../../../test/support/model-server.ts';
import { startRegistry } from '../npm-registry.ts';

const HERE = resolve('e2e/support/stand-in');
const EMBEDDABLE = { 'cross-origin-embedder-policy': 'credentialless', 'cross-origin-resource-policy': 'cross-origin' };
const PAGES: Record<string, [type: string, body: string | Buffer]> = {
  '/headless': ['text/html', '<script type="module" src="/frame.js"></script>'],
  '/frame.js': ['text/javascript', readFileSync(join(HERE, 'frame.js'))],
  '/comlink.js': ['text/javascript', readFileSync('node_modules/@webcontainer/api/dist/vendor/index.js')],
};
/** In place of StackBlitz's own shell. */
const SHELL = ['python3', '-c', 'import pty; pty.spawn("sh")'];

interface Command {
  command: string;
  args: string[];
  cwd?: string;
  env?: Record<string, string>;
}

/** Points the client at a host on loopback, and lets the page frame that in place of StackBlitz's hosts. */
export async function useHost(page: Page, origin: string, previews = origin) {
  await page.addInitScript((url) => Object.assign(globalThis, { WEBCONTAINER_API_IFRAME_URL: url }), origin);
  await page.context().grantPermissions(['local-network-access']);
  await page.route(
    (url) => ['/', '/command.html'].includes(url.pathname) && ![origin, previews].includes(url.origin),
    async (route) => {
      const response = await route.fetch();
      const html = await response.text();
      const body = html.replace('https://stackblitz.com', origin).replace('https://*.webcontainer-api.io', previews);
      await route.fulfill({ response, body });
    },
  );
}

export async function startStandIn(page: Page, nodeOptions = '') {
  const [workdir, ports] = [realpathSync(folderWith()), folderWith()];
  const registry = await startRegistry();
  const children = new Map<string, ChildProcess>();
  /** Every call that the page made, as text. */
  const calls: string[] = [];
  /** As StackBlitz's console has it for a site that is not on localhost. Null lets any site in. */
  const site: { apiKey: string | null } = { apiKey: null };
  let events: ServerResponse | undefined;
  let [previewPort, writes] = [0, 0];
  const emit = (...event: unknown[]) => void events?.write(`data: ${JSON.stringify(event)}\n\n`);

  function kill(id: string) {
    const child = children.get(id);
    children.delete(id);
    try {
      if (child) process.kill(-child.pid!, 'SIGKILL');
    } catch {
      // All of its group has ended.
    }
  }

  function start(id: string, { command, args, cwd = '.', env }: Command) {
    const [program, ...rest] = command === 'jsh' ? SHELL : [command, ...args];
    const NODE_OPTIONS = `--require=${join(HERE, 'announce-ports.cjs')} ${nodeOptions} ${env?.NODE_OPTIONS ?? ''}`;
    const child = spawn(program!, rest, {
      cwd: join(workdir, cwd),
      env: { HOME: workdir, ...registry.env, ...env, NODE_OPTIONS, STAND_IN_PORTS: ports },
      detached: true,
    });
    children.set(id, child);
    // As on a terminal: one stream, with CRLF.
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => emit('output', id, text.replaceAll(/\r?\n/g, '\r\n')));
    child.on('exit', () => kill(id)).on('close', (code) => emit('exit', id, code ?? 137));
  }

  const operations: Record<string, (...args: never[]) => unknown> = {
    runtimeInfo: () => ({ cwd: workdir, path: registry.env.PATH }),
    teardown: () => [...children.keys()].forEach(kill),
    mkdir: (path: string, options: object) => mkdir(join(workdir, path), options),
    rm: (path: string, options: object) => rm(join(workdir, path), options),
    readFile: (path: string) => readFile(join(workdir, path), 'utf8'),
    writeFile: (path: string, bytes: number[]) => writeFile(join(workdir, path), Buffer.from(bytes)),
    spawn: start,
    kill,
    async write(id: string, text: string) {
      // Every other key is slow, so that a sender which does not keep their order is found out every time.
      if (writes++ % 2 === 0) await sleep(100);
      children.get(id)?.stdin?.write(text);
    },
  };

  async function handle(...[request, response]: Parameters<RequestListener>) {
    const path = request.url!.split('?')[0]!;
    // StackBlitz has no runtime for a page that it cannot name, or whose key it does not know.
    const key = new URL(request.url!, host.origin).searchParams.get('client_id');
    if (path === '/headless' && (!request.headers.referer || (site.apiKey !== null && key !== site.apiKey)))
      return response.writeHead(404, EMBEDDABLE).end();
    if (PAGES[path])
      return response.writeHead(200, { ...EMBEDDABLE, 'content-type': PAGES[path][0] }).end(PAGES[path][1]);
    if (path === '/events')
      return (events = response.writeHead(200, { 'content-type': 'text/event-stream' })).flushHeaders();
    // It runs commands, so it listens to its own frame only.
    if (path !== '/call' || request.headers.origin !== host.origin) return response.writeHead(404).end();
    const { name, args } = (await json(request)) as { name: string; args: never[] };
    const [first, second] = args as unknown as [string, Command & number[]];
    if (name === 'spawn') calls.push([second.command, ...second.args].join(' '));
    if (name === 'writeFile') calls.push(`write ${first}\n${Buffer.from(second)}`);
    response.end(JSON.stringify({ value: await operations[name]!(...args) }));
  }

  const host = await listen(
    (request, response) => void handle(request, response).catch((error) => response.writeHead(500).end(String(error))),
  );
  const previews = await listen((request, response) => {
    const { method, url: path, headers } = request;
    const onward = forward({ host: '127.0.0.1', port: previewPort, method, path, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, { ...answer.headers, ...EMBEDDABLE })),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  const watcher = watch(ports, (_, port) => emit('server-ready', (previewPort = Number(port)), previews.origin));
  await useHost(page, host.origin, previews.origin);

  return {
    calls,
    site,
    crash: (message: string) => emit('error', { message }),
    close() {
      operations.teardown!();
      for (const part of [watcher, host, previews, registry]) part.close();
      return rm(workdir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

export type StandIn = Awaited<ReturnType<typeof startStandIn>>;
