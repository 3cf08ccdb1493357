// The part of `process` that libraries need as they load. process.ts adds the rest.
import type { Readable, Writable } from 'node:stream';
import { needFunction } from '../errors.ts';
import { loop } from '../event-loop.ts';
import surface from '../node-surface.json';
import { EventEmitter } from './events.ts';

class Process extends EventEmitter {
  declare stdin: Readable;
  declare stdout: Writable;
  declare stderr: Writable;
  exitCode: number | string | undefined = undefined;
  argv: string[] = [];
  env: Record<string, string | undefined> = {};
  version = `v${surface.version}`;
  versions = { node: surface.version };
  platform = 'linux';
  execPath = '/usr/bin/node';
  cwd = (): string => '/';

  nextTick = (callback: unknown, ...args: unknown[]): void => {
    needFunction('callback', callback);
    loop.tick(() => callback(...args));
  };
}

export const process = new Process();
Object.defineProperty(process, Symbol.toStringTag, { value: 'process' });
Object.assign(globalThis, { process, global: globalThis });

// What a bundled library gets from `require`.
export { process as 'module.exports' };
