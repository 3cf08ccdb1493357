// The worker's one interpreter, as its jobs use it.
import type { PyodideAPI } from 'pyodide';
import type { PyCallable } from 'pyodide/ffi';
import type { ProjectFiles } from '../../../run/runtime.ts';
import { OutputBuffer } from '../../sandbox/output-buffer.ts';
import { ownBytes } from '../../sandbox/own-bytes.ts';
import type { Notify } from '../../sandbox/serve-jobs.ts';
import type { BootInput } from '../jobs.ts';
import { bootPyodide } from './boot.ts';
import { HOST } from './host.ts';

export const SITE_PACKAGES = '/lib/python3.14/site-packages';
export const PROJECT = '/project';
const SUPPORT = import.meta.glob<string>('./_tabwright/**/*.py', { query: '?raw', import: 'default', eager: true });

export let pyodide: PyodideAPI;
let support: { dispatch: PyCallable; dispatch_async: PyCallable };

export async function boot(input: BootInput): Promise<void> {
  pyodide = await bootPyodide(input);
  pyodide.registerJsModule('_tabwright_host', HOST);
  writeFiles(
    SITE_PACKAGES,
    Object.entries(SUPPORT).map(([path, source]) => [path.slice('./'.length), source]),
  );
  pyodide.runPython('import importlib; importlib.invalidate_caches()');
  support = pyodide.pyimport('_tabwright') as typeof support;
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
  const call = [module, JSON.stringify(input), (json: string) => notify?.(JSON.parse(json))];
  // Only a call that is entered in this way can switch stacks.
  return valueOf(
    'Suspending' in WebAssembly ? await support.dispatch.callPromising(...call) : support.dispatch(...call),
  );
}

/** The same, for a coroutine that runs on the browser's event loop. */
export async function awaitMain(module: string, input: object, notify: Notify): Promise<unknown> {
  return valueOf(
    await support.dispatch_async(module, JSON.stringify(input), (json: string) => notify(JSON.parse(json))),
  );
}

export async function enterProject(files: ProjectFiles, stdin = ''): Promise<void> {
  writeFiles(PROJECT, files);
  let unread = new TextEncoder().encode(stdin);
  pyodide.setStdin({
    read(buffer) {
      const chunk = unread.subarray(0, buffer.length);
      buffer.set(chunk);
      unread = unread.subarray(chunk.length);
      return chunk.length;
    },
  });
  await callMain('editable', {});
}

/** Calls a job's `main`, and sends what it prints as notices. */
export async function callPrinting(module: string, input: object, notify: Notify): Promise<unknown> {
  const output = new OutputBuffer(notify);
  const decoder = new TextDecoder();
  const write = (bytes: Uint8Array): number => {
    output.write(decoder.decode(bytes, { stream: true }));
    return bytes.length;
  };
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  try {
    return await callMain(module, input);
  } finally {
    output.flush();
  }
}
