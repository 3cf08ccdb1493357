// The Python worker. It runs inside the sandbox, beside code that nobody has vetted.
import { unzipSync } from 'fflate';
import type { PyodideAPI } from 'pyodide';
import type { ProjectFiles } from '../../../run/runtime.ts';
import { OutputBuffer } from '../../sandbox/output-buffer.ts';
import { serveJobs, type Notify } from '../../sandbox/serve-jobs.ts';
import type { BootInput, InstallInput, LintInput, ScriptInput, TestInput } from '../jobs.ts';
import { bootPyodide, memory, MEMORY_LIMIT_MB } from './boot.ts';

const SITE_PACKAGES = '/lib/python3.14/site-packages';
const PROJECT = '/project';
const SUPPORT = import.meta.glob<string>('./_tabwright/**/*.py', { query: '?raw', import: 'default', eager: true });

let pyodide: PyodideAPI;

function writeFiles(root: string, files: Iterable<[string, string | Uint8Array]>): void {
  const made = new Set<string>();
  pyodide.FS.mkdirTree(root);
  for (const [path, content] of files) {
    const target = `${root}/${path}`;
    const folder = target.slice(0, target.lastIndexOf('/'));
    if (!made.has(folder)) pyodide.FS.mkdirTree(folder);
    made.add(folder);
    pyodide.FS.writeFile(target, content);
  }
}

/** Calls `_tabwright.<module>.main`. It runs as a task, so that Python may block on a promise. */
async function callMain(module: string, input: object, notify?: Notify): Promise<unknown> {
  const send = (json: string): void => notify?.(JSON.parse(json));
  const globals: unknown = pyodide.toPy({ module, request: JSON.stringify(input), send });
  const code = 'from _tabwright import dispatch; dispatch(module, request, send)';
  const answer = JSON.parse((await pyodide.runPythonAsync(code, { globals: globals as never })) as string) as {
    value?: unknown;
    crashed?: string;
  };
  if (answer.crashed !== undefined) throw new Error(answer.crashed);
  return answer.value;
}

function enterProject(files: ProjectFiles, stdin = ''): void {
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
}

const jobs = {
  async boot(input: BootInput): Promise<void> {
    pyodide = await bootPyodide(input);
    writeFiles(
      SITE_PACKAGES,
      Object.entries(SUPPORT).map(([path, source]) => [path.slice('./'.length), source]),
    );
    pyodide.runPython('import importlib; importlib.invalidate_caches()');
  },

  async install({ archives, preload }: InstallInput): Promise<void> {
    for (const archive of archives)
      writeFiles(SITE_PACKAGES, Object.entries(unzipSync(new Uint8Array(await archive.arrayBuffer()))));
    await callMain('preload', { modules: preload });
  },

  async test({ files }: TestInput, notify: Notify): Promise<void> {
    enterProject(files);
    await callMain('run_tests', {}, notify);
  },

  async script({ files, path, args, stdin }: ScriptInput, notify: Notify): Promise<unknown> {
    enterProject(files, stdin);
    const output = new OutputBuffer(notify);
    const decoder = new TextDecoder();
    const write = (bytes: Uint8Array): number => {
      output.write(decoder.decode(bytes, { stream: true }));
      return bytes.length;
    };
    pyodide.setStdout({ write });
    pyodide.setStderr({ write });
    try {
      return await callMain('run_script', { path, args });
    } finally {
      output.close();
    }
  },

  async lint({ files, ignoredModules }: LintInput): Promise<unknown> {
    pyodide.runPython(`import shutil; shutil.rmtree("${PROJECT}", ignore_errors=True)`);
    writeFiles(PROJECT, files);
    return { errors: await callMain('lint', { ignored_modules: ignoredModules }), memory: memory.bytes };
  },
};

function explain(error: unknown): string {
  if (memory.ranOut) return `Ran out of memory (the limit is ${MEMORY_LIMIT_MB} MB)`;
  const message = error instanceof Error ? error.message : String(error);
  return /call stack/i.test(message) ? 'Python crashed from too deep a recursion' : message.trim();
}

export default function start(port: MessagePort): void {
  serveJobs(port, jobs, explain);
}
