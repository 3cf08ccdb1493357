import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

/** The ports of Node's modules that stand in for them in a sandboxed worker. */
const PORTS: Record<string, string> = {
  assert: import.meta.resolve('assert/build/assert.js'),
  async_hooks: import.meta.resolve('unenv/node/async_hooks'),
  buffer: import.meta.resolve('buffer/index.js'),
  events: import.meta.resolve('../src/runtimes/node/embedded/guest/builtins/events.ts'),
  path: import.meta.resolve('path-browserify'),
  process: import.meta.resolve('../src/runtimes/node/embedded/guest/builtins/process-object.ts'),
  querystring: import.meta.resolve('unenv/node/querystring'),
  stream: import.meta.resolve('readable-stream/lib/stream.js'),
  string_decoder: import.meta.resolve('string_decoder/lib/string_decoder.js'),
  url: import.meta.resolve('unenv/node/url'),
  util: import.meta.resolve('util/util.js'),
};

/** Gives our code and every library the same port, however they spell its name. */
export function browserPorts(): Plugin {
  return {
    name: 'browser-ports',
    enforce: 'pre',
    // Vitest's hoisting shares a file with code for Node, which is never called.
    transform: (code, id) =>
      id.includes('/@vitest/mocker/')
        ? code.replaceAll(/^import .*'node:\w+';$/gm, '').replace(/^const isTransform = .*/m, '')
        : null,
    resolveId(id) {
      const port = PORTS[id.replace(/^node:|\/$/g, '')];
      return port ? fileURLToPath(port) : null;
    },
  };
}
