import type { EventEmitter as NodeEventEmitter } from 'node:events';
import { inspect } from 'node-inspect-extracted';
import * as ported from 'unenv/node/events';
import { nodeError } from '../../../modules/errors.ts';
import { abortError, needFunction, type Callback } from '../errors.ts';

type Events = typeof NodeEventEmitter;

const Ported = ported.EventEmitter;
const methods = Ported.prototype as unknown as Record<string, Callback>;

/** The port is a class, and older code calls its parent as a function. */
function Emitter(this: { _events?: object }, options?: object): void {
  const own = Object.hasOwn(this, '_events') && this._events ? { ...this } : {};
  Object.assign(this, new Ported(options), own);
}
Emitter.prototype = Object.defineProperty(Ported.prototype, 'constructor', { value: Emitter });
Object.setPrototypeOf(Emitter, Ported);

// The port forwards these, which loops in a subclass that does the reverse.
Object.assign(methods, { on: methods.addListener, off: methods.removeListener });

// Express mixes the methods into a function by their descriptors, and others with `Object.assign`.
for (const name of Object.getOwnPropertyNames(methods))
  if (name !== 'constructor') Object.defineProperty(methods, name, { enumerable: true });

// The port throws plain errors where Node's have a name and a code.
function before(name: string, check: (this: NodeEventEmitter, ...args: unknown[]) => void): void {
  const method = methods[name];
  methods[name] = function (this: NodeEventEmitter, ...args) {
    check.apply(this, args);
    return method?.apply(this, args);
  };
}
for (const name of ['on', 'addListener', 'once', 'prependListener', 'off', 'removeListener'])
  before(name, (_, listener) => needFunction('listener', listener));
before('emit', function (type, context) {
  if (type !== 'error' || context instanceof Error || this.listenerCount('error') > 0) return;
  throw Object.assign(nodeError('ERR_UNHANDLED_ERROR', `Unhandled error. (${inspect(context)})`), { context });
});

function asAbort(options: { signal?: AbortSignal | undefined } | undefined): (error: unknown) => never {
  return (error) => {
    throw options?.signal?.aborted ? abortError(options.signal) : error;
  };
}

const once = (...args: Parameters<Events['once']>): Promise<unknown[]> => ported.once(...args).catch(asAbort(args[2]));

function on(...args: Parameters<Events['on']>): AsyncIterator<unknown[]> {
  if (args[2]?.signal?.aborted) throw abortError(args[2].signal);
  const events = ported.on(...args);
  const next = events.next.bind(events);
  return Object.assign(events, { next: () => next().catch(asAbort(args[2])) });
}

const statics = {
  name: 'EventEmitter',
  EventEmitter: Emitter,
  once,
  on,
  addAbortListener: ported.addAbortListener,
  getEventListeners: ported.getEventListeners,
  getMaxListeners: ported.getMaxListeners,
  errorMonitor: ported.errorMonitor,
  captureRejectionSymbol: ported.captureRejectionSymbol,
};
for (const [name, value] of Object.entries(statics))
  Object.defineProperty(Emitter, name, { value, writable: true, configurable: true, enumerable: name !== 'name' });

export const EventEmitter = Emitter as unknown as Events;
export type EventEmitter = NodeEventEmitter;

// What a bundled library gets from `require`.
export { EventEmitter as 'module.exports' };
