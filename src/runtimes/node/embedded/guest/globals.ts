// Gives the worker Node's globals, and no others.
import { Buffer } from 'node:buffer';
import { webcrypto } from './builtins/crypto.ts';
import { fetch, Request, Response } from './builtins/http/fetch.ts';
import { clock, setTimeout } from './builtins/timers.ts';
import { URL } from './builtins/url.ts';
import { provideCallSites } from './call-sites.ts';
import type { Callback } from './errors.ts';
import { loop } from './event-loop.ts';
import { missing } from './missing.ts';
import surface from './node-surface.json';

/** These reach out, or call back from outside the event loop. */
const UNSUPPORTED = [
  'WebSocket',
  'BroadcastChannel',
  'CompressionStream',
  'DecompressionStream',
  'PerformanceObserver',
];
const READERS = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text'];

function keepAliveDuring(owner: object, names: string[]): void {
  for (const name of names) {
    const start = Reflect.get(owner, name) as ((...args: unknown[]) => Promise<unknown>) | undefined;
    if (!start) continue;
    Reflect.set(owner, name, function (this: unknown, ...args: unknown[]) {
      return loop.keepAlive(start.apply(this, args));
    } satisfies Callback);
  }
}

/** The browser's own stream is fed from outside the event loop, which could end before the data came. */
function streamBlob(this: Blob): ReadableStream<Uint8Array<ArrayBuffer>> {
  return new ReadableStream({
    start: async (controller) => {
      if (this.size > 0) controller.enqueue(new Uint8Array(await this.arrayBuffer()));
      controller.close();
    },
  });
}

function abortAfter(milliseconds: number): AbortSignal {
  const controller = new AbortController();
  const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
  setTimeout(() => controller.abort(reason), milliseconds).unref();
  return controller.signal;
}

/** A sandbox has none. jsdom tells one from other values by calling these getters, which then throw. */
function sharedArrayBuffer(): unknown {
  const stub = missing('SharedArrayBuffer');
  const get = (): never => {
    throw new TypeError('It is no SharedArrayBuffer.');
  };
  Object.defineProperties(stub.prototype, { byteLength: { get }, growable: { get } });
  return stub;
}

export function installGlobals(): void {
  provideCallSites();
  for (const { prototype } of [globalThis.Request, globalThis.Response, Blob]) keepAliveDuring(prototype, READERS);
  keepAliveDuring(WebAssembly, ['compile', 'instantiate']);
  Blob.prototype.stream = streamBlob;
  AbortSignal.timeout = abortAfter;
  const navigator = { userAgent: 'Node.js/22', platform: 'linux', language: 'en-US', hardwareConcurrency: 1 };
  const own = {
    ...clock,
    Buffer,
    fetch,
    Request,
    Response,
    URL,
    navigator,
    crypto: webcrypto,
    SharedArrayBuffer: sharedArrayBuffer(),
  };
  const kept = new Set(surface.globals.split(' '));

  // Much of a worker's globals is on the prototypes of its global object.
  for (let owner: object = globalThis; owner !== EventTarget.prototype; owner = Object.getPrototypeOf(owner) as object)
    for (const name of Object.getOwnPropertyNames(owner)) if (!kept.has(name)) Reflect.deleteProperty(owner, name);
  for (const name of kept)
    if (name in own || UNSUPPORTED.includes(name) || !(name in globalThis)) {
      const value: unknown = Reflect.get(own, name) ?? missing(name);
      Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    }
}
