// The Python worker. It runs inside the sandbox, beside code that nobody has vetted.
import { unzipSync } from 'fflate';
import type { PyodideAPI } from 'pyodide';
import { messageOf } from '../../../util/message-of.ts';
import { fetchThrough } from '../../sandbox/fetch-bridge.ts';
import { OutputBuffer } from '../../sandbox/output-buffer.ts';
import { ownBytes } from '../../sandbox/own-bytes.ts';
import { serveJobs, type Notify } from '../../sandbox/serve-jobs.ts';
import type {
  BootInput,
  CaseJob,
  ConfineInput,
  GraderInput,
  InstallInput,
  LintInput,
  ResolveInput,
  ScriptInput,
  ServeInput,
  TestInput,
} from '../jobs.ts';
import { bootPyodide, memory, MEMORY_LIMIT_MB } from './boot.ts';
import { HOST } from './host.ts';

const SITE_PACKAGES = '/lib/python3.14/site-packages';
const PROJECT = '/project';
const SUPPORT = import.meta.glob<string>('./_tabwright/**/*.py', { query: '?raw', import: 'default', eager: true });

type Dispatch<Answer> = (module: string, request: string, send: (json: string) => void) => Answer;

let pyodide: PyodideAPI;
let support: { dispatch: Dispatch<string>; dispatch_async: Dispatch<PromiseLike<string>> };

function writeFiles(root: string, files: Iterable<[string, string | Uint8Array]>): void {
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

function valueOf(json: string): unknown {
  const answer = JSON.parse(json) as { value?: unknown; crashed?: string };
  if (answer.crashed !== undefined) throw new Error(answer.crashed);
  return answer.value;
}

/** Calls `_tabwright.<module>.main`. */
function callMain(module: string, input: object, notify?: Notify): unknown {
  return valueOf(support.dispatch(module, JSON.stringify(input), (json) => notify?.(JSON.parse(json))));
}

function enterProject({ files, isInstalled }: TestInput, stdin = ''): void {
  writeFiles(PROJECT, files);
  if (isInstalled) pyodide.runPython(`import sys; sys.path.insert(1, '${PROJECT}/src')`);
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

/** Calls a job's `main`, and sends what it prints as notices. */
function callPrinting(module: string, input: object, notify: Notify): unknown {
  const output = new OutputBuffer(notify);
  const decoder = new TextDecoder();
  const write = (bytes: Uint8Array): number => {
    output.write(decoder.decode(bytes, { stream: true }));
    return bytes.length;
  };
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  try {
    return callMain(module, input);
  } finally {
    output.flush();
  }
}

const jobs = {
  async boot(input: BootInput): Promise<void> {
    pyodide = await bootPyodide(input);
    pyodide.registerJsModule('_tabwright_host', HOST);
    writeFiles(
      SITE_PACKAGES,
      Object.entries(SUPPORT).map(([path, source]) => [path.slice('./'.length), source]),
    );
    pyodide.runPython('import importlib; importlib.invalidate_caches()');
    support = pyodide.pyimport('_tabwright') as typeof support;
  },

  async install({ archives, preload }: InstallInput): Promise<void> {
    for (const archive of archives)
      writeFiles(SITE_PACKAGES, Object.entries(unzipSync(new Uint8Array(await archive.arrayBuffer()))));
    callMain('preload', { modules: preload });
  },

  confine({ files, modules, forbidden, sparesParent }: ConfineInput): void {
    writeFiles(SITE_PACKAGES, files);
    callMain('confine', { modules, forbidden, spares_parent: sparesParent });
  },

  test(input: TestInput | GraderInput, notify: Notify): unknown {
    enterProject(input);
    if ('workspace' in input) {
      // Where the public benchmark's graders look for the solution, its interpreter and themselves.
      writeFiles('/workspace', [...input.workspace, ['.venv/bin/python', '']]);
      pyodide.FS.chmod('/workspace/.venv/bin/python', 0o755);
      pyodide.FS.symlink(PROJECT, '/tests');
    }
    return callMain(input.covers ? 'cover' : 'run_tests', { paths: input.paths ?? [] }, notify);
  },

  case({ project, ...input }: CaseJob): unknown {
    writeFiles(PROJECT, project);
    return callMain('run_case', input);
  },

  script({ path, args, stdin, ...project }: ScriptInput, notify: Notify): unknown {
    enterProject(project, stdin);
    return callPrinting('run_script', { path, args }, notify);
  },

  serve({ files, entries }: ServeInput, notify: Notify): unknown {
    enterProject({ files });
    return callPrinting('serve', { entries }, notify);
  },

  request: (request: object, notify: Notify): unknown => callPrinting('serve', request, notify),

  lint({ files, paths = null, isInstalled = false, ignoredModules, templates }: LintInput): unknown {
    writeFiles(PROJECT, files);
    const errors = callMain('lint', { paths, is_installed: isInstalled, ignored_modules: ignoredModules });
    const more =
      templates && callMain('templates', { paths: templates.paths, has_extensions: templates.hasExtensions });
    return { errors: [errors, more ?? []].flat(), memory: memory.bytes };
  },

  tidyUp(): void {
    pyodide.runPython('import _tabwright.lint; _tabwright.lint.tidy_up()');
  },

  async resolve({ network, ...input }: ResolveInput, notify: Notify): Promise<unknown> {
    globalThis.fetch = fetchThrough(network);
    const found = valueOf(
      await support.dispatch_async('resolve', JSON.stringify(input), (json) => notify(JSON.parse(json))),
    );
    return { found, archive: pyodide.FS.readFile('/tmp/packages.zip') };
  },
};

function explain(error: unknown): string {
  if (memory.ranOut) return `Ran out of memory (the limit is ${MEMORY_LIMIT_MB} MB)`;
  const message = messageOf(error);
  return /call stack/i.test(message) ? 'Python crashed from too deep a recursion' : message.trim();
}

export default function start(port: MessagePort): void {
  // Every map here holds files, and text that waited as text would be in memory twice.
  serveJobs(port, jobs, explain, (file) => (typeof file === 'string' ? new TextEncoder().encode(file) : file));
}
