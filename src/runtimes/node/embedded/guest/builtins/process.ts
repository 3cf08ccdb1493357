import { resolve } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { needInteger, systemError } from '../errors.ts';
import { loop } from '../event-loop.ts';
import { end, exit, hasEnded } from '../life.ts';
import { refuse } from '../missing.ts';
import { native } from '../natives.ts';
import { fs } from './fs.ts';
import { process } from './process-object.ts';

export const SIGNALS: Record<string, number> = { SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGKILL: 9, SIGTERM: 15 };
const PID = 2;

export interface ProcessOptions {
  argv: string[];
  cwd: string;
  env: Record<string, string | undefined>;
  write: (fd: 1 | 2, bytes: Uint8Array) => void;
}

function outputStream(fd: 1 | 2, write: ProcessOptions['write']): Writable {
  const stream = new Writable({
    write(chunk: Uint8Array, _, done): void {
      if (!hasEnded()) write(fd, chunk);
      done();
    },
  });
  return Object.assign(stream, { fd });
}

function hrtime([seconds, nanoseconds] = [0, 0]): [number, number] {
  const elapsed = Math.round(native.now() * 1e6) - seconds * 1e9 - nanoseconds;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = (): bigint => BigInt(Math.round(native.now() * 1e6));

function emitWarning(warning: string | Error, type?: string | { type?: string; code?: string }, code?: string): void {
  const details = typeof type === 'object' ? type : { type, code };
  const error =
    typeof warning === 'string'
      ? Object.assign(new Error(warning), { name: details.type ?? 'Warning' }, details.code && { code: details.code })
      : warning;
  loop.tick(() => {
    process.stderr.write(`(node:${PID}) ${String(error)}\n`);
    process.emit('warning', error);
  });
}

export function receiveSignal(signal: string): void {
  loop.io(() => {
    if (!process.emit(signal, signal)) end(128 + (SIGNALS[signal] ?? 0));
  });
}

export function setUpProcess({ argv, cwd, env, write }: ProcessOptions): void {
  let folder = cwd;
  const startedAt = native.now();
  Object.assign(process, {
    argv: [process.execPath, ...argv],
    argv0: 'node',
    execArgv: [],
    // Variables hold text, whatever is assigned.
    env: new Proxy(env, { set: (target, name, value) => Reflect.set(target, name, String(value)) }),
    title: 'node',
    arch: 'x64',
    release: { name: 'node' },
    features: { typescript: 'strip' },
    pid: PID,
    ppid: 1,
    stdin: Object.assign(new Readable({ read: () => undefined }), { fd: 0 }),
    stdout: outputStream(1, write),
    stderr: outputStream(2, write),
    hrtime,
    emitWarning,
    uptime: () => (native.now() - startedAt) / 1000,
    getuid: () => 1000,
    getgid: () => 1000,
    umask: () => 0o022,
    cwd: () => folder,
    chdir(path: string) {
      if (!fs.statSync(path).isDirectory()) throw systemError('ENOTDIR', `ENOTDIR: not a directory, chdir '${path}'`);
      folder = resolve(path);
    },
    exit(code?: number | string | null) {
      needInteger('code', typeof code === 'string' && /^\d+$/.test(code) ? Number(code) : (code ?? 0), -(2 ** 31));
      exit(code);
    },
    kill(pid: number, signal = 'SIGTERM') {
      if (pid !== PID) refuse('process.kill of another process');
      receiveSignal(signal);
      return true;
    },
  });
}
