import { Buffer } from 'node:buffer';
import { Readable, Writable } from 'node:stream';
import { nodeError } from '../../../../modules/errors.ts';
import { systemError } from '../../errors.ts';
import type { Socket } from './socket.ts';

export type HeaderValue = string | number | readonly string[];
export type HeaderPairs = [name: string, value: string][];

/** When one of these is repeated, the first counts. */
const SINGLE_HEADERS = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

export function isToken(text: unknown): boolean {
  return typeof text === 'string' && /^[\^`\w\-!#$%&'*+.|~]+$/.test(text);
}

export function validateHeaderName(name: string): void {
  if (!isToken(name))
    throw nodeError('ERR_INVALID_HTTP_TOKEN', `Header name must be a valid HTTP token ["${name}"]`, TypeError);
}

export function validateHeaderValue(name: string, value: HeaderValue | undefined): void {
  if (value === undefined)
    throw nodeError('ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`, TypeError);
  if (/[^\t\x20-\x7e\x80-\xff]/.test(String(value)))
    throw nodeError('ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`, TypeError);
}

export class IncomingMessage extends Readable {
  httpVersion = '1.1';
  httpVersionMajor = 1;
  httpVersionMinor = 1;
  method: string | null = null;
  url = '';
  statusCode: number | null = null;
  statusMessage: string | null = null;
  headers: Record<string, string | string[] | undefined> = {};
  rawHeaders: string[] = [];
  trailers = {};
  complete = false;
  aborted = false;
  _onComplete: (() => void) | undefined;

  constructor(public socket: Socket) {
    super({ read: () => undefined });
  }

  get connection(): Socket {
    return this.socket;
  }

  _receiveHeaders(pairs: HeaderPairs): void {
    this.rawHeaders = pairs.flat();
    for (const [given, value] of pairs) {
      const name = given.toLowerCase();
      const earlier = Object.hasOwn(this.headers, name) ? this.headers[name] : undefined;
      if (name === 'set-cookie') this.headers[name] = [earlier ?? [], value].flat();
      else if (earlier === undefined) this.headers[name] = value;
      else if (!SINGLE_HEADERS.has(name)) this.headers[name] = [earlier, value].join(name === 'cookie' ? '; ' : ', ');
    }
  }

  setTimeout(milliseconds: number, callback?: () => void): this {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(milliseconds);
    return this;
  }

  _complete(): void {
    this.complete = true;
    this.push(null);
    this._onComplete?.();
  }

  _abort(): void {
    if (!this.complete) this.destroy(systemError('ECONNRESET', 'aborted'));
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    if (!this.complete) {
      this.aborted = true;
      this.emit('aborted');
      this.socket.destroy();
    }
    done(this.listenerCount('error') > 0 ? error : null);
  }
}

/** The headers and the body of a request or a response, on their way to an `IncomingMessage`. */
export class OutgoingMessage extends Writable {
  socket: Socket | null = null;
  headersSent = false;
  _headerSent = false;
  protected _hasBody = true;
  /** What the whole body weighs, if it came in one piece before the head was fixed. */
  protected _knownLength: number | null = null;
  readonly #headers = new Map<string, [name: string, value: HeaderValue]>();
  #receiver: IncomingMessage | null = null;
  /** What the Content-Length header still promises. The receiver reads no more than that, and waits for all of it. */
  #owed = Infinity;

  constructor() {
    super({ autoDestroy: false });
  }

  get finished(): boolean {
    return this.writableEnded;
  }

  get connection(): Socket | null {
    return this.socket;
  }

  setHeader(name: string, value: HeaderValue): this {
    this._refuseIfSent('set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this.#headers.set(name.toLowerCase(), [name, value]);
    return this;
  }

  setHeaders(headers: Iterable<[string, HeaderValue]>): this {
    for (const [name, value] of headers) this.setHeader(name, value);
    return this;
  }

  appendHeader(name: string, value: HeaderValue): this {
    const earlier = this.getHeader(name);
    return this.setHeader(name, earlier === undefined ? value : [earlier, value].flat().map(String));
  }

  getHeader(name: string): HeaderValue | undefined {
    return this.#headers.get(name.toLowerCase())?.[1];
  }

  getHeaders(): object {
    const entries = [...this.#headers].map(([name, [, value]]) => [name, value]);
    return Object.setPrototypeOf(Object.fromEntries(entries), null) as object;
  }

  getHeaderNames(): string[] {
    return [...this.#headers.keys()];
  }

  hasHeader(name: string): boolean {
    return this.#headers.has(name.toLowerCase());
  }

  removeHeader(name: string): void {
    this._refuseIfSent('remove');
    this.#headers.delete(name.toLowerCase());
  }

  setTimeout(milliseconds: number, callback?: () => void): this {
    if (callback) this.on('timeout', callback);
    this.socket?.setTimeout(milliseconds);
    return this;
  }

  flushHeaders(): void {
    if (!this.headersSent) this._implicitHeader();
    if (this._headerSent) return;
    this._headerSent = true;
    const pairs = [...this.#headers.values()].flatMap(([name, value]) =>
      [value].flat().map((each): HeaderPairs[number] => [name, String(each).trim()]),
    );
    this.#owed = this._hasBody ? Number(this.getHeader('content-length') ?? Infinity) : 0;
    this.#receiver = this._sendHead(pairs);
  }

  override write(chunk: unknown, ...rest: unknown[]): boolean {
    // Only a chunk of the right type may fix the head: the caller may still answer with an error.
    if (typeof chunk === 'string' || chunk instanceof Uint8Array) this.flushHeaders();
    return super.write(chunk, ...(rest as []));
  }

  override end(...args: unknown[]): this {
    const [chunk, encoding] = args.filter((arg) => typeof arg !== 'function');
    if (chunk && typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) this.write(chunk);
    if (!this.headersSent) this._knownLength = chunk ? Buffer.byteLength(chunk as string, encoding as 'utf8') : 0;
    this.flushHeaders();
    return super.end(...((chunk ? args : args.filter((arg) => typeof arg === 'function')) as []));
  }

  override _write(chunk: Buffer, _: BufferEncoding, done: () => void): void {
    const part = Buffer.from(chunk.subarray(0, this.#owed));
    this.#owed -= part.length;
    if (part.length > 0) this.socket?.send(() => this.#receiver?.push(part));
    done();
  }

  override _final(done: () => void): void {
    const receiver = this.#receiver;
    if (this.#owed > 0 && this.#owed < Infinity) this.socket?.destroy();
    this.socket?.send(() => receiver?._complete());
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.socket?.destroy();
    done(error);
  }

  protected _refuseIfSent(verb: string): void {
    if (this.headersSent)
      throw nodeError('ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
  }

  /** The header by which the receiver knows where the body ends, unless the program has set one. */
  protected _framing(): HeaderPairs {
    if (!this._hasBody || this.hasHeader('content-length') || this.hasHeader('transfer-encoding')) return [];
    return [
      this._knownLength === null ? ['Transfer-Encoding', 'chunked'] : ['Content-Length', String(this._knownLength)],
    ];
  }

  protected _implicitHeader(): void {
    this.headersSent = true;
  }

  /** Gives the message that the body goes to. */
  protected _sendHead(_: HeaderPairs): IncomingMessage | null {
    return null;
  }
}
