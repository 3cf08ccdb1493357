// A child is a worker of its own, on a copy of the disk. What it changed is applied to ours when it exits.
import { Buffer } from 'node:buffer';
import { basename } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { promisify } from 'node:util';
import parseShell from 'shell-quote/parse';
import { WORKER_LOADER_URL } from '../../../../sandbox/worker-loader.ts';
import { nodeError } from '../../../modules/errors.ts';
import { pathOf } from '../../../modules/paths.ts';
import { Unsupported } from '../../../modules/unsupported.ts';
import type { ChildNotice, Launch } from '../../jobs.ts';
import { applyChanges, imageOfDisk } from '../disk-image.ts';
import { abortError, type Callback } from '../errors.ts';
import { loop } from '../event-loop.ts';
import { refuse } from '../missing.ts';
import { native } from '../natives.ts';
import { probes } from '../probes.ts';
import { openChannel, type Packet } from './channel.ts';
import { EventEmitter } from './events.ts';
import { fs } from './fs.ts';
import { process } from './process-object.ts';
import { clearTimeout, setTimeout } from './timers.ts';

/** Flags that change nothing here. */
const HARMLESS_FLAG = /^--(no-warnings|disable-warning=.*|experimental-strip-types|enable-source-maps)$/;

interface Options {
  cwd?: string | URL;
  env?: Record<string, string | undefined>;
  stdio?: string | unknown[];
  shell?: boolean | string;
  encoding?: BufferEncoding | 'buffer' | null;
  timeout?: number;
  killSignal?: string;
  signal?: AbortSignal;
  silent?: boolean;
  execArgv?: string[];
  serialization?: string;
}

type Inherited = Pick<Launch, 'supplies' | 'source'>;
type FromWorker = { type: 'notice'; value: ChildNotice } | { type: 'crashed'; message: string } | { type: 'done' };

let lastPid = 2;

function wordsOf(line: string): string[] {
  const words = parseShell(line, () => refuse('A shell variable in child_process'));
  return words.map((word) =>
    typeof word === 'string' ? word : refuse('A pipe, redirection or glob in child_process'),
  );
}

function scriptOf([program = '', ...args]: string[]): string[] {
  if (basename(program) !== 'node') refuse(`Running ${program} (only node can be started)`);
  const argv = args.slice(args.findIndex((arg) => !HARMLESS_FLAG.test(arg)));
  if (argv[0]?.startsWith('-') ?? true) refuse(`Running node ${argv[0] ?? 'without a script'} as a child`);
  return argv;
}

class ChildProcess extends EventEmitter {
  readonly pid = ++lastPid;
  exitCode: number | null = null;
  signalCode: string | null = null;
  killed = false;
  connected = false;
  readonly stdin: Writable | null;
  readonly stdout: Readable | null;
  readonly stderr: Readable | null;
  readonly #worker = new native.Worker(WORKER_LOADER_URL, { type: 'module' });
  readonly #channel = new MessageChannel();
  readonly #owner = loop.owner;
  readonly #takePacket: ((packet: Packet) => void) | undefined;
  #hasExited = false;

  constructor(inherited: Inherited, argv: string[], options: Options) {
    super();
    const { stdio = 'pipe', timeout, signal, killSignal, cwd = '.', env = process.env } = options;
    const modeOf = (fd: number): unknown => (typeof stdio === 'string' ? stdio : (stdio[fd] ?? 'pipe'));
    if ([0, 1, 2, 3].some((fd) => typeof modeOf(fd) !== 'string')) refuse('This kind of stdio');
    if (options.serialization === 'advanced') refuse('Advanced serialization of messages');
    const hasChannel = Array.isArray(stdio) && stdio.includes('ipc');
    const place = { disk: imageOfDisk(), cwd: fs.realpathSync(cwd), env: { ...env } };
    const launch: Launch = { ...inherited, ...place, argv, hasChannel };
    if (hasChannel)
      this.#takePacket = openChannel(this, (input) => this.#channel.port1.postMessage({ job: 'packet', input }));
    const feed = (bytes: Uint8Array | null, done?: () => void): void => {
      this.#channel.port1.postMessage({ job: 'stdin', input: bytes });
      done?.();
    };
    const pipe = (fd: number): Readable | null =>
      modeOf(fd) === 'pipe' ? new Readable({ read: () => undefined }) : null;
    this.stdout = pipe(1);
    this.stderr = pipe(2);
    this.stdin =
      modeOf(0) === 'pipe'
        ? new Writable({ write: (bytes: Buffer, _, done) => feed(bytes, done), final: (done) => feed(null, done) })
        : null;

    this.#channel.port1.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      loop.owner = this.#owner;
      loop.io(() => this.#receive(data, modeOf));
    };
    this.#channel.port1.postMessage({ job: 'child', input: launch });
    if (!this.stdin) feed(null);
    // After the parent's turn, so that input which it writes at once is there when the child starts.
    loop.io(() => {
      void inherited.source.text().then((source) => this.#worker.postMessage(source, [this.#channel.port2]));
      this.emit('spawn');
    });
    loop.hold(this, 'a child process');
    const timer = timeout && setTimeout(() => this.kill(killSignal), timeout);
    this.on('exit', () => clearTimeout(timer));
    signal?.addEventListener('abort', () => this.kill(killSignal) && this.emit('error', abortError(signal)));
  }

  kill(signal: string | number = 'SIGTERM'): boolean {
    if (this.#hasExited) return false;
    this.killed = true;
    loop.io(() => this.#exit(null, String(signal)));
    return true;
  }

  #receive(message: FromWorker, modeOf: (fd: number) => unknown): void {
    if (this.#hasExited || message.type === 'done') return;
    if (message.type === 'crashed') {
      this.stderr?.push(`${message.message}\n`);
      this.#exit(1, null);
      return;
    }
    const notice = message.value;
    if ('packet' in notice) return this.#takePacket?.(notice.packet);
    if ('fd' in notice) {
      const name = notice.fd === 1 ? 'stdout' : 'stderr';
      if (modeOf(notice.fd) === 'inherit') process[name].write(notice.bytes);
      return void this[name]?.push(Buffer.from(notice.bytes));
    }
    applyChanges(notice.changes);
    // Making one records it, which fails the test that started this child.
    for (const reason of notice.unsupported) new Unsupported(reason);
    for (const id of notice.probes) probes.add(id);
    this.#exit(notice.code, null);
  }

  #exit(code: number | null, signal: string | null): void {
    if (this.#hasExited) return;
    this.#hasExited = true;
    this.#worker.terminate();
    Object.assign(this, { exitCode: code, signalCode: signal });
    loop.release(this);
    this.#takePacket?.(null);
    this.connected = false;
    for (const output of [this.stdout, this.stderr]) output?.push(null);
    loop.io(() => this.emit('exit', code, signal));
    loop.io(() => this.emit('close', code, signal));
  }
}

/** Splits `(args?, options?, callback?)`. */
function readArguments(rest: unknown[]): [string[], Options, Callback | undefined] {
  const args = (rest.find(Array.isArray) as unknown[] | undefined) ?? [];
  const options = rest.find((each) => typeof each === 'object' && each !== args) as Options | undefined;
  return [args.map(String), options ?? {}, rest.find((each) => typeof each === 'function') as Callback | undefined];
}

export function childProcess(inherited: Inherited): object {
  function spawn(program: string, ...rest: unknown[]): ChildProcess {
    const [args, options] = readArguments(rest);
    const words = options.shell ? wordsOf([program, ...args].join(' ')) : [program, ...args];
    return new ChildProcess(inherited, scriptOf(words), options);
  }

  function fork(script: string | URL, ...rest: unknown[]): ChildProcess {
    const [args, { silent, stdio = silent ? 'pipe' : 'inherit', execArgv = [], ...options }] = readArguments(rest);
    const modes = typeof stdio === 'string' ? [stdio, stdio, stdio, 'ipc'] : stdio;
    if (!modes.includes('ipc'))
      throw nodeError(
        'ERR_CHILD_PROCESS_IPC_REQUIRED',
        "Forked processes must have an IPC channel, missing value 'ipc'",
      );
    const path = script instanceof URL ? pathOf(script) : script;
    return new ChildProcess(inherited, scriptOf(['node', ...execArgv, path, ...args]), { ...options, stdio: modes });
  }

  function execFile(program: string, ...rest: unknown[]): ChildProcess {
    const [args, { encoding = 'utf8', stdio: _, ...options }, callback] = readArguments(rest);
    const child = spawn(program, args, options);
    const chunks = [child.stdout, child.stderr].map((output) => {
      const received: Buffer[] = [];
      output?.on('data', (chunk: Buffer | string) => received.push(Buffer.from(chunk)));
      return received;
    });
    let failure: Error | null = null;
    child.on('error', (error: Error) => (failure = error));
    child.on('close', (code: number | null, signal: string | null) => {
      const [stdout, stderr] = chunks
        .map((received) => Buffer.concat(received))
        .map((bytes) => (encoding && encoding !== 'buffer' ? bytes.toString(encoding) : bytes));
      const cmd = [program, ...args].join(' ');
      const details = { code, killed: child.killed, signal, cmd };
      if (code !== 0) failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${String(stderr)}`), details);
      callback?.(failure, stdout, stderr);
    });
    return child;
  }

  function exec(line: string, ...rest: unknown[]): ChildProcess {
    const [, options, callback] = readArguments(rest);
    return execFile(line, { ...options, shell: true }, callback);
  }

  for (const start of [exec, execFile])
    Reflect.set(start, promisify.custom, (program: string, ...rest: unknown[]) => {
      const { promise, resolve, reject } = Promise.withResolvers();
      const child = start(program, ...rest, (error: Error | null, stdout: unknown, stderr: unknown) =>
        error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr }),
      );
      return Object.assign(promise, { child });
    });

  const refuseSync = (name: string) => (): never => refuse(`child_process.${name} (execFile and spawn work)`);
  const blocking = ['execSync', 'execFileSync', 'spawnSync'].map((name) => [name, refuseSync(name)]);
  return { ChildProcess, spawn, fork, execFile, exec, ...(Object.fromEntries(blocking) as object) };
}
