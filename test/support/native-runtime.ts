// Runs the tests' own small JavaScript projects on this machine's Node, which starts far sooner than a browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import type { TestResult } from '../../src/run/check.ts';
import { LIBRARY_FOLDER, NO_PACKAGES, type ConfinedRuntime, type Confinement } from '../../src/run/confinement.ts';
import type { ProjectFiles } from '../../src/run/runtime.ts';
import { folderWith } from './folders.ts';

/** It lints nothing, and keeps nothing out: the sandbox is tested in e2e/. */
export function nativeRuntime({ requirements, library }: Confinement = NO_PACKAGES): ConfinedRuntime {
  async function node(files: ProjectFiles, args: string[], stdin = '') {
    const cwd = folderWith(Object.fromEntries(files));
    const link = (name: string, target: string) => symlinkSync(target, join(cwd, 'node_modules', name), 'junction');
    mkdirSync(join(cwd, 'node_modules'));
    for (const [name] of requirements.map((line) => line.split('@'))) link(name, resolve('node_modules', name));
    if (library) link(library, join(cwd, LIBRARY_FOLDER));
    const child = spawn(process.execPath, args, { cwd, env: { NODE_NO_WARNINGS: '1' } });
    child.stdin.on('error', () => undefined).end(stdin);
    const [stdout, stderr, [exitCode]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { stdout, stderr, exitCode, aborted: null, files: [] };
  }
  return {
    async check(files) {
      const tests = [...files.keys()]
        .filter((path) => path.endsWith('.test.js'))
        .map(async (path) => {
          const { stdout } = await node(files, ['--test-reporter=tap', path]);
          return [...stdout.matchAll(/^(not )?ok \d+ - (.*)/gm)].map(([, not, name]): TestResult => ({
            id: `${path}::${name}`,
            path,
            line: 1,
            outcome: not ? 'failed' : 'passed',
          }));
        });
      return { tests: (await Promise.all(tests)).flat(), lint: [], aborted: null, notes: [] };
    },
    async run(files, { path, args, stdin }) {
      const { stdout, stderr, exitCode } = await node(files, [path, ...args], stdin);
      return { output: stdout + stderr, exitCode, aborted: null };
    },
    runCases: (files, entry, cases) =>
      Promise.all(cases.map(({ args, stdin }) => node(files, [entry, ...args], stdin))),
    runGrader: () => Promise.reject(new Error('There is no pytest here.')),
    readPackages: () => Promise.resolve({ files: new Map(), notes: [] }),
  };
}
