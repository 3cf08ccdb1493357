import { AsyncResource } from 'node:async_hooks';
import querystring from 'node:querystring';
import { StringDecoder } from 'node:string_decoder';
import diagnosticsChannel from 'unenv/node/diagnostics_channel';
import { BUILTIN_NAMES, isBuiltin } from '../../../modules/builtin-names.ts';
import { missing, withMissingExports } from '../missing.ts';
import surface from '../node-surface.json';
import { assert } from './assert.ts';
import { buffer } from './buffer.ts';
import { crypto } from './crypto.ts';
import { EventEmitter } from './events.ts';
import { fs } from './fs.ts';
import { http } from './http/http.ts';
import { Socket } from './http/socket.ts';
import { os } from './os.ts';
import { path } from './path.ts';
import { process } from './process-object.ts';
import { readline } from './readline.ts';
import { consumers, stream } from './stream.ts';
import { timers, timersPromises } from './timers.ts';
import { url } from './url.ts';
import { types, util } from './util.ts';
import { vm } from './vm.ts';

const OCTET = String.raw`(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const IPV4 = new RegExp(String.raw`^(${OCTET}\.){3}${OCTET}$`);
const isIPv4 = (text: string): boolean => IPV4.test(text);
const isIPv6 = (text: string): boolean => /^[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`);

const webStreams = surface.modules['stream/web']
  .split(' ')
  .map((name) => [name, Reflect.get(globalThis, name) as unknown]);

/** Libraries make one as they load, and may never use it. */
class AsyncLocalStorage {
  run = missing('AsyncLocalStorage');
  getStore = this.run;
  enterWith = this.run;
  exit = this.run;
}

const MODULES: Record<string, object> = {
  assert,
  'assert/strict': assert.strict,
  async_hooks: { AsyncResource, AsyncLocalStorage },
  buffer,
  crypto,
  diagnostics_channel: diagnosticsChannel,
  events: EventEmitter,
  fs,
  'fs/promises': fs.promises,
  http,
  // Supertest reads the constants as it loads.
  http2: { constants: {} },
  net: { isIPv4, isIPv6, isIP: (text: string) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0), Socket },
  os,
  path,
  'path/posix': path,
  perf_hooks: { performance },
  process,
  querystring,
  readline,
  'readline/promises': readline.promises,
  stream,
  'stream/consumers': consumers,
  'stream/promises': stream.promises,
  'stream/web': Object.fromEntries(webStreams) as object,
  string_decoder: { StringDecoder },
  timers,
  'timers/promises': timersPromises,
  tty: { isatty: () => false },
  url,
  util,
  'util/types': types,
  vm,
};

export interface PerProcess {
  child_process: object;
  console: object;
  test: object;
  sqlite: object;
  createRequire: (path: string | URL) => unknown;
}

/** Gives a built-in module by its name without `node:`. */
export function builtinsWith({ createRequire, ...more }: PerProcess): (name: string) => object {
  const modules: Record<string, object> = {
    ...MODULES,
    ...more,
    module: { createRequire, isBuiltin, builtinModules: BUILTIN_NAMES },
  };
  const builtin = (name: string): object => withMissingExports(name, (modules[name] ??= {}));
  const getBuiltinModule = (id: string): object | undefined =>
    isBuiltin(id) ? builtin(id.replace(/^node:/, '')) : undefined;
  // It is a global too, so it is completed at once.
  Object.assign(builtin('process'), { getBuiltinModule });
  return builtin;
}
