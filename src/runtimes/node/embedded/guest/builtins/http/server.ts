import { nodeError } from '../../../../modules/errors.ts';
import { systemError } from '../../errors.ts';
import { loop } from '../../event-loop.ts';
import { refuse } from '../../missing.ts';
import { native } from '../../natives.ts';
import { EventEmitter } from '../events.ts';
import { IncomingMessage, OutgoingMessage, type HeaderPairs, type HeaderValue } from './messages.ts';
import { Socket, type Address } from './socket.ts';
import STATUS_CODES from './status-codes.json';

/** The servers of this process, by port. */
export const listening = new Map<number, Server>();
/** Says 'listening' with each port. A listener that throws prevents it. */
export const network = new EventEmitter();

let lastPort = 32_767;

export function freePort(): number {
  do lastPort = lastPort < 65_535 ? lastPort + 1 : 32_768;
  while (listening.has(lastPort));
  return lastPort;
}

type GivenHeaders = Record<string, HeaderValue> | string[] | string[][];

export class ServerResponse extends OutgoingMessage {
  statusCode = 200;
  statusMessage: string | undefined = undefined;
  sendDate = true;
  #status = { statusCode: 200, statusMessage: '' };
  readonly #deliver: ((response: IncomingMessage) => void) | undefined;

  constructor(
    public req: IncomingMessage,
    deliver?: (response: IncomingMessage) => void,
  ) {
    super();
    this.#deliver = deliver;
    this._hasBody = req.method !== 'HEAD';
  }

  writeHead(code: number, reason?: string | GivenHeaders, more?: GivenHeaders): this {
    this._refuseIfSent('write');
    const statusCode = code | 0;
    if (statusCode < 100 || statusCode > 999)
      throw nodeError('ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${code}`, RangeError);
    const headers = typeof reason === 'string' ? more : (reason ?? more);
    if (Array.isArray(headers)) {
      const flat = Array.isArray(headers[0]) ? headers.flat() : (headers as string[]);
      for (let at = 0; at < flat.length; at += 2) this.appendHeader(flat[at] ?? '', flat[at + 1] ?? '');
    } else if (headers) this.setHeaders(Object.entries(headers));
    const usual = (STATUS_CODES as Record<number, string>)[statusCode] ?? 'unknown';
    this.#status = { statusCode, statusMessage: typeof reason === 'string' ? reason : (this.statusMessage ?? usual) };
    Object.assign(this, this.#status, { headersSent: true });
    if (statusCode === 204 || statusCode === 304 || statusCode < 200) this._hasBody = false;
    return this;
  }

  protected override _implicitHeader(): void {
    this.writeHead(this.statusCode);
  }

  protected override _sendHead(pairs: HeaderPairs): IncomingMessage | null {
    if (!this.socket?.peer) return null;
    if (this.sendDate && !this.hasHeader('date')) pairs.push(['Date', new native.Date().toUTCString()]);
    if (!this.hasHeader('connection')) {
      const isKept = this.req.headers.connection !== 'close';
      pairs.push(['Connection', isKept ? 'keep-alive' : 'close']);
      if (isKept) pairs.push(['Keep-Alive', 'timeout=5']);
    }
    const response = Object.assign(new IncomingMessage(this.socket.peer), this.#status);
    response._receiveHeaders([...pairs, ...this._framing()]);
    this.socket.send(() => this.#deliver?.(response));
    return response;
  }
}

export class Server extends EventEmitter {
  timeout = 0;
  keepAliveTimeout = 5000;
  /** Supertest reads it, to see whether the server listens. */
  _handle: Address | null = null;
  #keepsAlive = true;
  #isClosing = false;
  readonly #sockets = new Set<Socket>();

  constructor(...args: unknown[]) {
    super();
    const listener = args.find((arg) => typeof arg === 'function');
    if (listener) this.on('request', listener as () => void);
  }

  get listening(): boolean {
    return this._handle !== null;
  }

  listen(...args: unknown[]): this {
    if (this.listening)
      throw nodeError('ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    const callback = args.find((arg) => typeof arg === 'function');
    const [first, second] = args.filter((arg) => arg !== callback);
    const options = typeof first === 'object' && first ? first : { port: first, host: second };
    const { port: given, host, path } = options as { port?: string | number; host?: unknown; path?: string };
    const wanted = Number(given ?? 0);
    if (path ?? (typeof given === 'string' && Number.isNaN(wanted))) refuse('Listening on a socket file');
    if (!Number.isInteger(wanted) || wanted < 0 || wanted > 65_535)
      throw nodeError(
        'ERR_SOCKET_BAD_PORT',
        `options.port should be >= 0 and < 65536. Received ${wanted}.`,
        RangeError,
      );
    if (callback) this.once('listening', callback as () => void);
    // Node looks a host up first, so until then the server has no address.
    if (typeof host === 'string') loop.tick(() => this.#bind(wanted, host === 'localhost' ? '127.0.0.1' : host));
    else this.#bind(wanted, '::');
    return this;
  }

  #bind(wanted: number, address: string): void {
    const port = wanted || freePort();
    if (listening.has(port)) {
      const message = `listen EADDRINUSE: address already in use ${address}:${port}`;
      loop.tick(() => this.emit('error', systemError('EADDRINUSE', message, { syscall: 'listen', address, port })));
      return;
    }
    network.emit('listening', port);
    this._handle = { address, family: address.includes(':') ? 'IPv6' : 'IPv4', port };
    listening.set(port, this);
    if (this.#keepsAlive) this.ref();
    loop.tick(() => this.listening && this.emit('listening'));
  }

  address(): Address | null {
    return this._handle && { ...this._handle };
  }

  close(callback?: (error?: Error) => void): this {
    const error = this.listening ? [] : [nodeError('ERR_SERVER_NOT_RUNNING', 'Server is not running.')];
    if (typeof callback === 'function') this.once('close', () => callback(...error));
    if (this._handle) listening.delete(this._handle.port);
    this._handle = null;
    this.#isClosing = true;
    loop.release(this);
    this.#closeIfDrained();
    return this;
  }

  #closeIfDrained(): void {
    if (!this.#isClosing || this.#sockets.size > 0) return;
    this.#isClosing = false;
    loop.tick(() => this.emit('close'));
  }

  closeAllConnections(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  closeIdleConnections(): void {
    // A connection ends with its response, so none is idle.
  }

  setTimeout(milliseconds: number, callback?: () => void): this {
    this.timeout = milliseconds;
    return callback ? this.on('timeout', callback) : this;
  }

  ref(): this {
    this.#keepsAlive = true;
    if (this._handle) loop.hold(this, `a server on port ${this._handle.port}`);
    return this;
  }

  unref(): this {
    this.#keepsAlive = false;
    loop.release(this);
    return this;
  }

  /** Gives the server's end of a new connection. */
  _accept(client: Socket, local: Address): Socket {
    const socket = new Socket();
    const own = { address: '127.0.0.1', family: 'IPv4', port: freePort() };
    const mapped = this._handle?.address === '::' && { address: '::ffff:127.0.0.1', family: 'IPv6' };
    client.connectTo(socket, own, local);
    socket.connectTo(client, { ...local, ...mapped }, { ...own, ...mapped });
    this.#sockets.add(socket);
    socket.setTimeout(this.timeout).on('close', () => {
      this.#sockets.delete(socket);
      this.#closeIfDrained();
    });
    loop.io(() => this.emit('connection', socket));
    return socket;
  }

  _answer(request: IncomingMessage, deliver: (response: IncomingMessage) => void): void {
    const { socket } = request;
    const response = Object.assign(new ServerResponse(request, deliver), { socket });
    response.on('finish', () => {
      request.resume();
      // An early answer does not cut the request short.
      if (request.complete) response.destroy();
      else request._onComplete = () => loop.io(() => response.destroy());
    });
    socket.on('close', () => {
      request._abort();
      request.destroy();
      response.destroy();
    });
    socket.on('timeout', () => {
      const told: EventEmitter[] = [request, response, this];
      if (!told.map((each) => each.emit('timeout', socket)).includes(true)) socket.destroy();
    });
    this.emit('request', request, response);
  }
}
