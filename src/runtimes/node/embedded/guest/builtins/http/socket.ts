import { loop } from '../../event-loop.ts';
import { EventEmitter } from '../events.ts';
import { clearTimeout, setTimeout, type Timer } from '../timers.ts';

export interface Address {
  address: string;
  family: string;
  port: number;
}

/** One end of a connection that carries one request. No bytes pass through it: messages are handed over as objects. */
export class Socket extends EventEmitter {
  readable = true;
  writable = true;
  destroyed = false;
  peer: Socket | null = null;
  remoteAddress: string | undefined;
  remoteFamily: string | undefined;
  remotePort: number | undefined;
  localAddress: string | undefined;
  localPort: number | undefined;
  #idleTimer: Timer | undefined;

  connectTo(peer: Socket, local: Address, remote: Address): void {
    Object.assign(this, { peer, localAddress: local.address, localPort: local.port });
    Object.assign(this, { remoteAddress: remote.address, remoteFamily: remote.family, remotePort: remote.port });
    loop.hold(this, 'an open connection');
  }

  /** Runs `arrive` at the other end, after all that was sent before. */
  send(arrive: () => void): void {
    const { peer } = this;
    if (this.destroyed || !peer) return;
    this.#idleTimer?.refresh();
    loop.io(() => {
      peer.#idleTimer?.refresh();
      if (!peer.destroyed) arrive();
    });
  }

  setTimeout(milliseconds: number, callback?: () => void): this {
    clearTimeout(this.#idleTimer);
    if (milliseconds > 0) this.#idleTimer = setTimeout(() => this.emit('timeout'), milliseconds).unref();
    if (callback) this.once('timeout', callback);
    return this;
  }

  destroy(): this {
    if (this.destroyed) return this;
    this.send(() => this.peer?.destroy());
    Object.assign(this, { destroyed: true, readable: false, writable: false });
    clearTimeout(this.#idleTimer);
    loop.io(() => {
      loop.release(this);
      this.emit('close');
    });
    return this;
  }

  end(): this {
    return this.destroy();
  }

  unref(): this {
    loop.release(this);
    return this;
  }

  // These tune TCP, which a program cannot observe.
  setNoDelay(): this {
    return this;
  }

  setKeepAlive(): this {
    return this;
  }
}
