// The Python worker. It runs inside the sandbox, beside code that nobody has vetted.
import { messageOf } from '../../../util/message-of.ts';
import { textOf } from '../../../util/text-of.ts';
import { serveJobs, type Notify } from '../../sandbox/serve-jobs.ts';
import type { CaseJob, ConfineInput, GraderInput, ScriptInput, TestInput, TrialInput } from '../jobs.ts';
import { memory, MEMORY_LIMIT_MB } from './boot.ts';
import { checkpointJobs } from './jobs/checkpoint.ts';
import { lintJobs } from './jobs/lint.ts';
import { resolverJobs } from './jobs/resolve.ts';
import { serverJobs } from './jobs/serve.ts';
import { boot, callMain, callPrinting, enterProject, PROJECT, pyodide, SITE_PACKAGES, writeFiles } from './python.ts';

const jobs = {
  boot,
  ...lintJobs,
  ...serverJobs,
  ...resolverJobs,

  async confine({ files, modules, packages, forbidden, sparesParent }: ConfineInput): Promise<void> {
    writeFiles(SITE_PACKAGES, files);
    await callMain('confine', { modules, packages, forbidden, spares_parent: sparesParent });
  },

  async test(input: TestInput | GraderInput, notify: Notify): Promise<unknown> {
    await enterProject(input.files);
    if ('workspace' in input) {
      // Where the public benchmark's graders look for the solution, its interpreter and themselves.
      writeFiles('/workspace', [...input.workspace, ['.venv/bin/python', '']]);
      pyodide.FS.chmod('/workspace/.venv/bin/python', 0o755);
      pyodide.FS.symlink(PROJECT, '/tests');
    }
    return callMain(input.covers ? 'cover' : 'run_tests', { paths: input.paths ?? [] }, notify);
  },

  prepareTrials({ files }: TestInput): Promise<unknown> {
    return callMain('trial:prepare', { sources: [...files].map(([path, content]) => [path, textOf(content)]) });
  },

  async trial({ files, paths, tests, stopsAtFailure, maxTurns }: TrialInput, notify: Notify): Promise<unknown> {
    await enterProject(files);
    return callMain('trial', { paths: paths ?? [], tests, stops: stopsAtFailure, max_turns: maxTurns }, notify);
  },

  case({ project, ...input }: CaseJob): Promise<unknown> {
    writeFiles(PROJECT, project);
    return callMain('run_case', input);
  },

  async script({ files, path, args, stdin }: ScriptInput, notify: Notify): Promise<unknown> {
    await enterProject(files, stdin);
    return callPrinting('run_script', { path, args }, notify);
  },
};

function explain(error: unknown): string {
  if (memory.ranOut) return `Ran out of memory (the limit is ${MEMORY_LIMIT_MB} MB)`;
  const message = messageOf(error);
  return /call stack/i.test(message) ? 'Python crashed from too deep a recursion' : message.trim();
}

export default function start(port: MessagePort): void {
  // Every map here holds files, and text that waited as text would be in memory twice.
  serveJobs(port, { ...jobs, ...checkpointJobs(port) }, explain, (file) =>
    typeof file === 'string' ? new TextEncoder().encode(file) : file,
  );
}
