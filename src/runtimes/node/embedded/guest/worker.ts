// The embedded Node worker, which is one process. It runs inside the sandbox, beside code that nobody has vetted.
import './hide-newer-javascript.ts';
import { process } from './builtins/process-object.ts';
import { StringDecoder } from 'node:string_decoder';
import { Buffer } from 'node:buffer';
import { messageOf } from '../../../../util/message-of.ts';
import { OutputBuffer } from '../../../sandbox/output-buffer.ts';
import { serveJobs, type Notify } from '../../../sandbox/serve-jobs.ts';
import { carryOn, type Carried } from '../../modules/carried.ts';
import { PROJECT } from '../../modules/paths.ts';
import { unsupportedUses } from '../../modules/unsupported.ts';
import type { CaseJob, ChildNotice, Launch, ScriptLaunch } from '../jobs.ts';
import { openChannel, type Packet } from './builtins/channel.ts';
import { fs } from './builtins/fs.ts';
import { network } from './builtins/http/server.ts';
import type { ProcessOptions } from './builtins/process.ts';
import { awaitStdin, feedStdin } from './builtins/stdin.ts';
import { written } from './builtins/volume.ts';
import { changesSince } from './disk-image.ts';
import { loop } from './event-loop.ts';
import { installGlobals } from './globals.ts';
import { launch, USUAL_ENV } from './launch.ts';
import { ended, hasEnded } from './life.ts';
import { refuse } from './missing.ts';
import { listenForProbes, probes, inTrial } from './probes.ts';
import { forward } from './site.ts';
import { withoutOwnFrames } from './stack.ts';
import { viteJobs } from './vitest/jobs.ts';
import { FileReport, printingReport } from './test-runner/report.ts';

type Print = (text: string, fd?: 1 | 2) => void;

function asText(print: Print): ProcessOptions['write'] {
  const decoders = { 1: new StringDecoder(), 2: new StringDecoder() };
  return (fd, bytes) => print(withoutOwnFrames(decoders[fd].write(Buffer.from(bytes))), fd);
}

/** Starts a process with this input, and gives all that it prints to `print`. */
function launchPrinting(input: Launch, stdin: string, print: Print): Promise<number> {
  const exit = launch(input, asText(print), printingReport(print));
  feedStdin(Buffer.from(stdin));
  feedStdin(null);
  return exit;
}

let receiveFromParent: ((packet: Packet) => void) | undefined;
let serverPort = 0;
let served: Launch['disk'] = new Map();
/** A notice reaches the page only during a job. */
let unsentLog = '';

async function whileServing<T>(work: Promise<T>, notify: Notify): Promise<T> {
  const exited = ended.then((code) => Promise.reject(new Error(`The process exited with code ${code}`)));
  try {
    return await Promise.race([work, exited]);
  } finally {
    if (unsentLog) notify(unsentLog);
    unsentLog = '';
  }
}

const jobs = {
  ...viteJobs,

  async test(input: Launch, notify: Notify): Promise<object> {
    const report = new FileReport(
      (input.argv[0] ?? '').slice(PROJECT.length + 1),
      inTrial(notify, input.trial),
      input.trial?.only,
    );
    report.started(null);
    const exit = launch(
      input,
      asText((text) => report.print(text)),
      report,
    );
    written.clear();
    const code = await exit;
    // Outside any test, too, catching such an error must not pass for success.
    if (code === 0) for (const { message } of unsupportedUses) report.print(`Error: ${message}\n`);
    report.exited(code || unsupportedUses.length);
    return { changes: changesSince(input.disk), written: [...written] };
  },

  async script(input: ScriptLaunch, notify: Notify): Promise<number> {
    const output = new OutputBuffer(notify);
    return launchPrinting(input, input.stdin, (text) => output.write(text)).finally(() => output.flush());
  },

  async case({ entry, args, stdin, env, files, wanted, longest, ...program }: CaseJob): Promise<object> {
    const cwd = '/tmp/case';
    program.disk.set(cwd, { kind: 'folder' });
    for (const [path, content] of Object.entries(files)) program.disk.set(`${cwd}/${path}`, { kind: 'file', content });
    const printed = { 1: '', 2: '' };
    const print = (text: string, fd: 1 | 2 = 1): void => {
      if (printed[fd].length < longest) printed[fd] += text;
    };
    const argv = [`${PROJECT}/${entry}`, ...args];
    const exitCode = await launchPrinting(
      { ...program, argv, cwd, env: { ...USUAL_ENV, PWD: cwd, ...env } },
      stdin,
      print,
    );
    const readBack = (path: string): string | null =>
      fs.existsSync(path) && fs.statSync(path).isFile() ? fs.readFileSync(path, 'utf8').slice(0, longest) : null;
    return {
      stdout: printed[1],
      stderr: printed[2],
      exitCode,
      files: wanted.map((path) => readBack(`${cwd}/${path}`)),
    };
  },

  async serve(input: Launch, notify: Notify): Promise<{ name: string | undefined; port: number }> {
    const listening = new Promise<number>((resolve) => network.once('listening', resolve));
    void launchPrinting({ ...input, env: { ...USUAL_ENV, ...input.env } }, '', (text) => {
      unsentLog = (unsentLog + text).slice(-20_000);
    });
    serverPort = await whileServing(listening, notify);
    served = input.disk;
    return { name: input.argv[0], port: serverPort };
  },

  data: (): [string, unknown][] =>
    [...changesSince(served)].flatMap(([path, entry]) =>
      path.startsWith(`${PROJECT}/`) && (!entry || entry.kind === 'file')
        ? [[path.slice(PROJECT.length + 1), entry?.content ?? null]]
        : [],
    ),

  request: (request: Parameters<typeof forward>[1], notify: Notify) =>
    whileServing(forward(serverPort, request), notify),

  pulse: (_: null, notify: Notify) =>
    whileServing(hasEnded() ? new Promise(() => undefined) : Promise.resolve(), notify),

  async child(input: Launch, notify: (notice: ChildNotice) => void): Promise<void> {
    listenForProbes();
    network.on('listening', () => refuse('A server in a child process'));
    const write: ProcessOptions['write'] = (fd, bytes) => notify({ fd, bytes: new Uint8Array(bytes) });
    const exit = launch(
      input,
      write,
      printingReport((text) => write(1, Buffer.from(text))),
    );
    awaitStdin();
    if (input.hasChannel) receiveFromParent = openChannel(process, (packet) => hasEnded() || notify({ packet }));
    const code = await exit;
    const unsupported = unsupportedUses.map(({ message }) => message);
    notify({ code, changes: changesSince(input.disk), unsupported, probes: [...probes] });
  },

  stdin: feedStdin,

  packet: (packet: Packet) => loop.io(() => receiveFromParent?.(packet)),
};

/** `carried`, and the result, are for reusable-worker.ts. */
export default function start(port: MessagePort, carried?: Carried): () => boolean {
  carryOn(carried);
  serveJobs(port, jobs, messageOf);
  installGlobals();
  loop.ports.add(port);
  return () => loop.close();
}
