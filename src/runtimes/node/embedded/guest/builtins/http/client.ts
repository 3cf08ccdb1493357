import { Buffer } from 'node:buffer';
import { urlToHttpOptions } from 'node:url';
import { nodeError } from '../../../../modules/errors.ts';
import { abortError, systemError } from '../../errors.ts';
import { loop } from '../../event-loop.ts';
import { refuse } from '../../missing.ts';
import { IncomingMessage, isToken, OutgoingMessage, type HeaderPairs, type HeaderValue } from './messages.ts';
import { listening, type Server } from './server.ts';
import { Socket } from './socket.ts';

const THIS_MACHINE = new Set(['localhost', '127.0.0.1', '0.0.0.0', '::1', '::']);
const USUALLY_BODILESS = new Set(['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT']);

interface RequestOptions {
  protocol?: string;
  host?: string;
  hostname?: string;
  port?: number | string;
  path?: string;
  method?: string;
  auth?: string;
  agent?: unknown;
  timeout?: number;
  signal?: AbortSignal;
  headers?: Record<string, HeaderValue>;
}

function optionsOf(args: unknown[]): RequestOptions {
  const parts = args.map((arg) =>
    typeof arg === 'string' || arg instanceof URL ? urlToHttpOptions(new URL(arg)) : arg,
  );
  return Object.assign({}, ...parts) as RequestOptions;
}

export class ClientRequest extends OutgoingMessage {
  override socket = new Socket();
  readonly method: string;
  readonly path: string;
  readonly host: string;
  readonly protocol = 'http:';
  aborted = false;
  res: IncomingMessage | null = null;
  readonly #server: Server | undefined;
  readonly #keepsAlive: boolean;

  constructor(...args: unknown[]) {
    super();
    const options = optionsOf(args);
    const { protocol = 'http:', method = 'GET', signal } = options;
    const port = Number(options.port) || 80;
    this.host = options.hostname || options.host || 'localhost';
    this.path = options.path || '/';
    if (protocol !== 'http:')
      throw nodeError('ERR_INVALID_PROTOCOL', `Protocol "${protocol}" not supported. Expected "http:"`, TypeError);
    if (/[^\x21-\xff]/.test(this.path))
      throw nodeError('ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters', TypeError);
    if (!isToken(method))
      throw nodeError('ERR_INVALID_HTTP_TOKEN', `Method must be a valid HTTP token ["${method}"]`, TypeError);
    if (!THIS_MACHINE.has(this.host)) refuse(`A request to ${this.host} (there is no network)`);
    this.method = method.toUpperCase();
    this.#keepsAlive = options.agent !== false;

    this.setHeaders(Object.entries(options.headers ?? {}));
    const host = this.host.includes(':') ? `[${this.host}]` : this.host;
    if (!this.hasHeader('host')) this.setHeader('Host', port === 80 ? host : `${host}:${port}`);
    if (options.auth) this.setHeader('Authorization', `Basic ${Buffer.from(options.auth).toString('base64')}`);
    const callback = args.find((arg) => typeof arg === 'function');
    if (callback) this.once('response', callback as () => void);
    if (options.timeout) this.setTimeout(options.timeout);
    if (signal?.aborted) this.destroy(abortError(signal));
    signal?.addEventListener('abort', () => this.destroy(abortError(signal)));

    this.#server = listening.get(port);
    this.#connect({ address: '127.0.0.1', family: 'IPv4', port });
  }

  #connect(target: Parameters<Server['_accept']>[1]): void {
    if (this.destroyed) return;
    this.socket.on('timeout', () => this.emit('timeout'));
    this.socket.on('close', () => {
      this.res?._abort();
      this.destroy();
    });
    loop.tick(() => this.emit('socket', this.socket));
    if (this.#server?._accept(this.socket, target)) return;
    const message = `connect ECONNREFUSED ${target.address}:${target.port}`;
    loop.io(() => this.destroy(systemError('ECONNREFUSED', message, { syscall: 'connect', ...target })));
  }

  abort(): void {
    this.aborted = true;
    this.emit('abort');
    this.destroy();
  }

  setNoDelay(): void {
    this.socket.setNoDelay();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    super._destroy(error ?? (this.res ? null : systemError('ECONNRESET', 'socket hang up')), done);
  }

  protected override _sendHead(pairs: HeaderPairs): IncomingMessage | null {
    if (!this.socket.peer) return null;
    if (!this.hasHeader('connection')) pairs.push(['Connection', this.#keepsAlive ? 'keep-alive' : 'close']);
    const framing = USUALLY_BODILESS.has(this.method) ? [] : this._framing();
    const request = Object.assign(new IncomingMessage(this.socket.peer), { method: this.method, url: this.path });
    request._receiveHeaders([...pairs, ...framing]);
    this.socket.send(() =>
      this.#server?._answer(request, (response) => {
        this.res = Object.assign(response, { req: this });
        if (!this.emit('response', response)) response.resume();
      }),
    );
    // With neither header, a server takes the request to have no body.
    if ('content-length' in request.headers || 'transfer-encoding' in request.headers) return request;
    this.socket.send(() => request._complete());
    return null;
  }
}
