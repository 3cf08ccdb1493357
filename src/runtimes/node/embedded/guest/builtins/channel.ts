// The messages between a forked child and its parent. Both ends work alike.
import { nodeError } from '../../../modules/errors.ts';
import { wrongType, type Callback } from '../errors.ts';
import { loop } from '../event-loop.ts';
import { refuse } from '../missing.ts';
import type { EventEmitter } from './events.ts';

/** A message as JSON. Null closes the channel. */
export type Packet = string | null;

const EVENTS: unknown[] = ['message', 'disconnect'];

/** Gives `owner` its `send`, `disconnect` and `connected`. Returns the function that takes the other end's packets. */
export function openChannel(owner: EventEmitter, post: (packet: Packet) => void): (packet: Packet) => void {
  const end = Object.assign(owner, { connected: true, send, disconnect });
  const inbox: Packet[] = [];

  function send(message: unknown, ...rest: unknown[]): boolean {
    if (message === undefined)
      throw nodeError('ERR_MISSING_ARGS', 'The "message" argument must be specified', TypeError);
    if (!['string', 'object', 'number', 'boolean'].includes(typeof message))
      throw wrongType('message', 'one of type string, object, number, or boolean', message);
    if (rest[0] && typeof rest[0] !== 'function') refuse('Sending a handle to another process');
    const callback = rest.find((each) => typeof each === 'function') as Callback | undefined;
    const error = end.connected ? null : nodeError('ERR_IPC_CHANNEL_CLOSED', 'Channel closed');
    if (!error) post(JSON.stringify(message));
    loop.tick(() => (callback ? callback(error) : error && end.emit('error', error)));
    return !error;
  }

  function close(): void {
    if (!end.connected) return;
    end.connected = false;
    loop.release(inbox);
    loop.tick(() => end.emit('disconnect'));
  }

  function disconnect(): void {
    if (end.connected) post(null);
    else end.emit('error', nodeError('ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'));
    close();
  }

  /** Packets wait for a listener, and a listener keeps the process alive. */
  function deliver(): void {
    const isHeard = end.listenerCount('message') + end.listenerCount('disconnect') > 0;
    if (isHeard && end.connected) loop.hold(inbox, 'a channel to another process');
    else loop.release(inbox);
    const packet = isHeard ? inbox.shift() : undefined;
    if (packet === undefined) return;
    if (inbox.length > 0) loop.io(deliver);
    if (packet === null) close();
    else end.emit('message', JSON.parse(packet), undefined);
  }

  for (const change of ['newListener', 'removeListener'])
    end.on(change, (event) => EVENTS.includes(event) && loop.io(deliver));
  return (packet) => {
    inbox.push(packet);
    deliver();
  };
}
