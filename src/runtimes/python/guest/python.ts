// The worker's one interpreter, as its jobs use it.
import { unzipSync } from 'fflate';
import type { PyodideAPI } from 'pyodide';
import type { PyCallable } from 'pyodide/ffi';
import type { ProjectFiles } from '../../../run/runtime.ts';
import { OutputBuffer } from '../../sandbox/output-buffer.ts';
import { ownBytes } from '../../sandbox/own-bytes.ts';
import type { Notify } from '../../sandbox/serve-jobs.ts';
import { PROJECT, SITE_PACKAGES } from '../images.ts';
import type { BootInput } from '../jobs.ts';
import { bootPyodide } from './boot.ts';
import { emscriptenOf } from './emscripten.ts';
import { addHostDevice } from './host.ts';
import { keyDerivation } from './key-derivation.ts';
import { gunzip } from './snapshot.ts';
import { Threads } from './threads/threads.ts';

export { PROJECT, SITE_PACKAGES };
const SUPPORT = import.meta.glob<string>('./_tabwright/**/*.py', { query: '?raw', import: 'default', eager: true });

export let pyodide: PyodideAPI;
export let threads: Threads;
// Fetched once: each fetch would make a proxy, which taints the interpreter.
let dispatch: PyCallable;
let dispatchAsync: PyCallable;
let notifyJob: Notify | undefined;
let unread = new Uint8Array();
let print: ((bytes: Uint8Array) => void) | null = null;

export async function boot(input: BootInput): Promise<void> {
  pyodide = await bootPyodide(input);
  threads = new Threads(pyodide);
  const notify: Notify = (value) => notifyJob?.(value);
  addHostDevice(emscriptenOf(pyodide).FS, { notify, ...threads.functions, ...keyDerivation(threads) });
  connectStreams();
  if (input.snapshot) writeFiles('', Object.entries(unzipSync(new Uint8Array(await gunzip(input.snapshot.files)))));
  pyodide.FS.mkdirTree(PROJECT);
  pyodide.FS.chdir(PROJECT);
  writeFiles(
    SITE_PACKAGES,
    Object.entries(SUPPORT).map(([path, source]) => [path.slice('./'.length), source]),
  );
  if (!input.snapshot) pyodide.runPython('__import__("importlib").invalidate_caches()');
  dispatch = pyodide.pyimport('_tabwright.dispatch') as PyCallable;
  dispatchAsync = pyodide.pyimport('_tabwright.dispatch_async') as PyCallable;
  await callMain('wake', {});
}

function connectStreams(): void {
  pyodide.setStdin({
    read(buffer) {
      const chunk = unread.subarray(0, buffer.length);
      buffer.set(chunk);
      unread = unread.subarray(chunk.length);
      return chunk.length;
    },
  });
  const write = (bytes: Uint8Array): number => {
    print?.(bytes);
    return bytes.length;
  };
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
}

export function writeFiles(root: string, files: Iterable<[string, string | Uint8Array]>): void {
  const made = new Set<string>();
  pyodide.FS.mkdirTree(root);
  for (const [path, content] of files) {
    const target = `${root}/${path}`;
    const folder = target.slice(0, target.lastIndexOf('/'));
    if (!made.has(folder)) pyodide.FS.mkdirTree(folder);
    made.add(folder);
    pyodide.FS.writeFile(target, ownBytes(content), { canOwn: true });
  }
}

export const readFile = (path: string): Uint8Array => pyodide.FS.readFile(path);

function valueOf(json: unknown): unknown {
  const answer = JSON.parse(json as string) as { value?: unknown; crashed?: string };
  if (answer.crashed !== undefined) throw new Error(answer.crashed);
  return answer.value;
}

/** Calls `_tabwright.<module>.main`, or the function named after a colon. */
export async function callMain(module: string, input: object, notify?: Notify): Promise<unknown> {
  notifyJob = notify;
  const call = [module, JSON.stringify(input)];
  // Only a call that is entered in this way can switch stacks.
  return valueOf(
    await threads.run((): unknown =>
      'Suspending' in WebAssembly ? dispatch.callPromising(...call) : dispatch(...call),
    ),
  );
}

/** The same, for a coroutine that runs on the browser's event loop. */
export async function awaitMain(module: string, input: object, notify: Notify): Promise<unknown> {
  notifyJob = notify;
  return valueOf(await dispatchAsync(module, JSON.stringify(input)));
}

export async function enterProject(files: ProjectFiles, stdin = ''): Promise<void> {
  writeFiles(PROJECT, files);
  unread = new TextEncoder().encode(stdin);
  await callMain('editable', {});
}

/** Calls a job's `main`, and sends what it prints as notices. */
export async function callPrinting(module: string, input: object, notify: Notify): Promise<unknown> {
  const output = new OutputBuffer(notify);
  const decoder = new TextDecoder();
  print = (bytes) => output.write(decoder.decode(bytes, { stream: true }));
  try {
    return await callMain(module, input);
  } finally {
    print = null;
    output.flush();
  }
}
