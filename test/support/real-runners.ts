// This machine's pytest and node:test, with the product's own reporters. They lint nothing.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import pLimit from 'p-limit';
import ts from 'typescript';
import type { ProjectFiles, Runtime, Trials } from '../../src/run/runtime.ts';
import type { Trial } from '../../src/run/trials.ts';
import { planTests } from '../../src/runtimes/node/test-plan.ts';
import { collectTests } from '../../src/runtimes/sandbox/results.ts';
import { collectTrial } from '../../src/runtimes/sandbox/trial.ts';
import { execute } from './execute.ts';
import { folderWith } from './folders.ts';
import { NATIVE_PYTHON } from './native-python.ts';

const inTurn = pLimit(1);
let server: ReturnType<typeof startServer> | undefined;

function startServer() {
  const child = spawn(NATIVE_PYTHON, ['test/support/pytest_server.py'], { stdio: ['pipe', 'pipe', 'inherit'] });
  return { input: child.stdin, lines: createInterface(child.stdout) };
}

const pytest = (folder: string, paths: readonly string[], trial: Trial | null = null): Promise<unknown[]> =>
  inTurn(async () => {
    server ??= startServer();
    server.input.write(`${JSON.stringify([folder, paths, trial])}\n`);
    return JSON.parse((await once(server.lines, 'line'))[0]);
  });

let reporter: string | undefined;

async function nodeTest(folder: string, paths: readonly string[]): Promise<unknown[]> {
  const source = readFileSync('src/runtimes/node/webcontainer/guest/reporter.ts', 'utf8');
  reporter ??= folderWith({ 'reporter.mjs': ts.transpile(source, { target: ts.ScriptTarget.ESNext }) });
  const args = ['--test', `--test-reporter=${join(reporter, 'reporter.mjs')}`, ...paths];
  const { stdout } = paths.length > 0 ? await execute(process.execPath, args, { cwd: folder }) : { stdout: '' };
  return stdout.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
}

const pytestTrials = (files: ProjectFiles): Trials => ({
  lanes: 1,
  async run(trial, limits) {
    const notices = await pytest(
      folderWith(Object.fromEntries([...files, ...trial.changed])),
      trial.paths ?? [],
      trial,
    );
    return collectTrial(async ({ onNotice }) => notices.forEach((notice) => onNotice?.(notice)), limits, undefined);
  },
  close: () => undefined,
});

export function realRunner(kind: 'python' | 'node'): Runtime {
  return {
    async check(files, limits, scope) {
      const folder = folderWith(Object.fromEntries(files));
      const notices =
        scope?.tests?.length === 0
          ? []
          : await (kind === 'python' ? pytest(folder, scope?.tests ?? []) : nodeTest(folder, planTests(files).paths));
      const run = await collectTests(
        { run: async (_job, _input, { onNotice }) => notices.forEach((notice) => onNotice?.(notice)) },
        null,
        limits,
      );
      return { ...run, lint: [], notes: [] };
    },
    async run(files, { path, args }) {
      const cwd = folderWith(Object.fromEntries(files));
      const program = kind === 'python' ? NATIVE_PYTHON : process.execPath;
      const { code, stdout, stderr } = await execute(program, [path, ...args], { cwd, env: { PYTHONPATH: cwd } });
      return { output: stdout + stderr, exitCode: code, aborted: null };
    },
    ...(kind === 'python' && { openTrials: async (files) => pytestTrials(files) }),
  };
}
