/** Node 22's built-in modules, as `module.builtinModules` lists them. */
export const BUILTIN_NAMES: readonly string[] = `
  _http_agent _http_client _http_common _http_incoming _http_outgoing _http_server _stream_duplex
  _stream_passthrough _stream_readable _stream_transform _stream_wrap _stream_writable _tls_common _tls_wrap
  assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector
  inspector/promises module net os path path/posix path/win32 perf_hooks process punycode querystring readline
  readline/promises repl stream stream/consumers stream/promises stream/web string_decoder sys timers
  timers/promises tls trace_events tty url util util/types v8 vm wasi worker_threads zlib`
  .trim()
  .split(/\s+/);

/** These exist only with the `node:` prefix. */
export const PREFIXED_BUILTIN_NAMES: readonly string[] = ['sea', 'sqlite', 'test', 'test/reporters'];

export function isBuiltin(specifier: string): boolean {
  const name = specifier.replace(/^node:/, '');
  return BUILTIN_NAMES.includes(name) || (name !== specifier && PREFIXED_BUILTIN_NAMES.includes(name));
}
