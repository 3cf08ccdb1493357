// A model provider on loopback.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Asked, ModelScript } from './script.ts';
import { chat, type Json, type Wire } from './wires.ts';

export const KEY = 'sk-test-7f3a9c1e5b8d2046';

export interface Refusal {
  status: number;
  body: Json;
  headers?: Record<string, string>;
}

/** What goes wrong with one request. The stream faults happen after this share of its events. */
export type Mishap =
  | Refusal
  | { cutAt: number; abruptly?: boolean }
  | { stallAt: number }
  | { errorAt: number; event: Json }
  | { holdAt: number; until: Promise<unknown> }
  /** After this number of events. */
  | { holdAfter: number; until: Promise<unknown> };

export interface Received {
  body: Json;
  headers: IncomingHttpHeaders;
  asked: Asked;
}

export interface Behaviour {
  wire?: Wire;
  key?: string;
  /** Headers that the CORS preflight allows. Null sends no CORS headers at all. */
  allowedHeaders?: string[] | null;
  /** The provider's rules: returns why it refuses a request. */
  refuse?: (received: Received) => string | false | undefined;
  /** Rewrites the stream into this provider's dialect. */
  dialect?: (events: Json[], received: Received, serial: number) => Json[];
  mishap?: (received: Received, serial: number) => Mishap | undefined | false;
  /** Answers to GET requests, by the end of their path. */
  pages?: Record<string, Json>;
  paceMs?: number;
}

export async function listen(handler: RequestListener) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    server,
    close: () => server.close().closeAllConnections(),
  };
}

async function sendStream(response: ServerResponse, events: Json[], mishap: Mishap | undefined, paceMs = 0) {
  const share = Object.values(mishap ?? {})[0] as number;
  const send = (event: Json) =>
    new Promise((resolve) =>
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`, resolve),
    );
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  for (const [index, event] of events.entries()) {
    if (mishap && 'holdAfter' in mishap && index === mishap.holdAfter) await mishap.until;
    // The last events say that the reply is finished, so a fault has to come before them.
    if (mishap && index === Math.floor(share * (events.length - 3))) {
      if ('cutAt' in mishap) return mishap.abruptly ? response.destroy() : response.end();
      if ('errorAt' in mishap) return send(mishap.event).then(() => response.end());
      if ('holdAt' in mishap) await mishap.until;
      while ('stallAt' in mishap && !response.destroyed) await sleep(20, response.write(': keep-alive\n\n'));
    }
    if (response.destroyed) return;
    await send(event);
    if (paceMs) await sleep(paceMs);
  }
  response.end('data: [DONE]\n\n');
}

// Ids are left out: they lengthen as the server ages, and the same request must always cost the same.
export const tokensIn = (body: unknown) =>
  Math.ceil(JSON.stringify(body, (key, value) => (/(^|_)id$/.test(key) ? undefined : value)).length / 5);

export async function startModelServer(script: ModelScript, behaviour: Behaviour = {}) {
  const received: Received[] = [];
  const refusals: string[] = [];
  const { wire = chat } = behaviour;

  async function handle(...[request, response]: Parameters<RequestListener>) {
    const { allowedHeaders = ['authorization', 'content-type'], key, pages = {} } = behaviour;
    const send = ({ status, body, headers }: Refusal) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    if (allowedHeaders) {
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader('access-control-allow-headers', allowedHeaders.join());
      response.setHeader('access-control-expose-headers', 'retry-after');
    }
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    const given = String(request.headers['x-api-key'] ?? request.headers.authorization?.replace('Bearer ', ''));
    if (key && given !== key)
      return send({ status: 401, body: { error: { message: `Incorrect API key provided: ${given}` } } });

    const path = request.url?.split('?')[0] ?? '';
    const page = Object.entries({ '/v1/models': { data: [{ id: 'scripted' }] }, ...pages }).findLast(([end]) =>
      path.endsWith(end),
    );
    if (request.method === 'GET' && page) return send({ status: 200, body: page[1] });
    if (path !== `/v1${wire.path}`) return send({ status: 404, body: { error: { message: 'No such route.' } } });

    const body = await json(request);
    const current = { body, headers: request.headers, asked: wire.read(body) };
    const serial = received.push(current);
    const reason = behaviour.refuse?.(current);
    if (reason) {
      refusals.push(reason);
      return send({ status: 400, body: { error: { message: reason, type: 'invalid_request_error' } } });
    }
    const mishap = behaviour.mishap?.(current, serial) || undefined;
    if (mishap && 'status' in mishap) return send(mishap);
    const events = wire.stream(script(current.asked), serial, tokensIn(body));
    return sendStream(response, behaviour.dialect?.(events, current, serial) ?? events, mishap, behaviour.paceMs);
  }

  const { origin, close } = await listen(
    (request, response) => void handle(request, response).catch(() => response.destroy()),
  );
  return { url: `${origin}/v1`, received, refusals, behaviour, close };
}

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

/** Everything that the model was last told. */
export function lastWords({ received }: ModelServer): string {
  return (
    received
      .at(-1)
      ?.asked.turns.map(({ text }) => text)
      .join('\n') ?? ''
  );
}

/** A promise to hold a stream on, and the function that lets it go. */
export function gate() {
  let open!: () => void;
  const until = new Promise<void>((resolve) => (open = resolve));
  return { until, open };
}
