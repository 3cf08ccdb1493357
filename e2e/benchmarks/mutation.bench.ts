// Planted faults beside mutmut and Stryker, and beside what the native runner makes of the same faults.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';
import { NATIVE_PYTHON } from '../../test/support/native-python.ts';
import { galleryFiles } from '../support/gallery-files.ts';
import { LEDGER } from '../../test/support/ledger.ts';
import { disagreements } from '../support/native-mutants.ts';
import { NATIVE_NODE, NATIVE_NODE_ENV } from '../support/native-node.ts';
import { HABITS, SCAFFOLD } from '../support/react-app.ts';
import { openSandbox } from '../support/sandbox.ts';
import { timed } from './statistics.ts';

const STRYKER = resolve('.cache/stryker');
const CORES = String(availableParallelism());
type Files = Record<string, string>;

/** Its folder lies within this repository, whose packages it therefore finds too. */
function installStryker() {
  if (existsSync(join(STRYKER, 'node_modules'))) return;
  mkdirSync(STRYKER, { recursive: true });
  const packages = ['core', 'tap-runner', 'vitest-runner'].map((name) => `@stryker-mutator/${name}@10`);
  execFileSync('npm', ['install', '--silent', '--legacy-peer-deps', '--prefix', STRYKER, ...packages], {
    stdio: 'inherit',
  });
}

async function stryker(files: Files, testRunner: 'tap' | 'vitest') {
  installStryker();
  const cwd = mkdtempSync(join(STRYKER, 'project-'));
  cpSync(folderWith(files), cwd, { recursive: true });
  const mutate = Object.keys(files).filter((path) => /^src\/.*\.[jt]sx?$/.test(path) && !/test/.test(path));
  const options = { testRunner, mutate, concurrency: Number(CORES), reporters: ['json'] };
  writeFileSync(join(cwd, 'stryker.config.json'), JSON.stringify(options));
  const command = [join(STRYKER, 'node_modules/@stryker-mutator/core/bin/stryker.js'), 'run'];
  const ms = await timed(async () =>
    expect(await execute(NATIVE_NODE, command, { cwd, env: NATIVE_NODE_ENV })).toMatchObject({ code: 0 }),
  );
  const report = JSON.parse(readFileSync(join(cwd, 'reports/mutation/mutation.json'), 'utf8'));
  rmSync(cwd, { recursive: true });
  const mutants = Object.values<{ mutants: { status: string }[] }>(report.files).flatMap((file) => file.mutants);
  return { ms, tried: mutants.filter(({ status }) => /Killed|Survived|Timeout/.test(status)).length };
}

async function mutmut(files: Files) {
  execFileSync(NATIVE_PYTHON, [
    '-m',
    'pip',
    'install',
    '--quiet',
    '--upgrade',
    '--target',
    '.cache/mutmut',
    'mutmut==3.10.0',
  ]);
  const [source] = Object.keys(files).flatMap((path) => /^(?!tests)(\w+)\/__init__\.py$/.exec(path)?.[1] ?? []);
  const cwd = folderWith({
    ...files,
    'setup.cfg': `[mutmut]\nsource_paths=${source}\nalso_copy=\n  conftest.py\n  pytest.ini\n`,
  });
  const run = (...args: string[]) =>
    execute(NATIVE_PYTHON, [resolve('.cache/mutmut/bin/mutmut'), ...args], {
      cwd,
      env: { PYTHONPATH: resolve('.cache/mutmut') },
    });
  const ms = await timed(async () => expect(await run('run', '--max-children', CORES)).toMatchObject({ code: 0 }));
  const { stdout } = await run('results', '--all', 'true');
  return { ms, tried: stdout.match(/: (killed|survived|timeout)$/gm)?.length ?? 0 };
}

const PROJECTS = [
  { name: 'ledger, in Python', files: () => LEDGER.python, runner: 'pytest', rival: mutmut, least: 0.5 },
  { name: 'url-shortener', files: () => galleryFiles('url-shortener'), runner: 'pytest', rival: mutmut, least: 0.5 },
  {
    name: 'ledger, in Node',
    files: () => LEDGER.node,
    runner: 'node:test',
    rival: (files: Files) => stryker(files, 'tap'),
    least: 1,
  },
  {
    name: 'bookmarks',
    files: () => galleryFiles('bookmarks'),
    runner: 'node:test',
    rival: (files: Files) => stryker(files, 'tap'),
    least: 1,
  },
  {
    name: 'habits',
    files: () => ({ ...SCAFFOLD, ...HABITS }),
    runner: 'vitest',
    rival: (files: Files) => stryker(files, 'vitest'),
    least: 1,
  },
] as const;

for (const { name, files: load, runner, rival, least } of PROJECTS) {
  test(`faults a second: ${name}`, async ({ page }) => {
    const [files, sandbox] = [await load(), await openSandbox(page)];
    const theirs = await rival(files);
    // A check always comes first, and has started the runtime.
    await sandbox.check(files);
    const ours = { tried: 0, ms: 0 };
    ours.ms = await timed(async () => (ours.tried = (await sandbox.mutate(files)).length));
    const ratio = ours.tried / ours.ms / (theirs.tried / theirs.ms);
    console.table({ [name]: ours, rival: theirs }, ['tried', 'ms']);
    console.log(`ratio ${ratio.toFixed(2)}`);
    expect(ratio).toBeGreaterThanOrEqual(least);
  });

  test(`fates as natively: ${name}`, async ({ page }) => {
    const files = await load();
    const fates = (await (await openSandbox(page)).mutate(files, 30)).slice(0, 50);
    const differing = await disagreements(files, runner, fates);
    const caught = fates.filter(({ isCaught }) => isCaught).length;
    console.table({ [name]: { faults: fates.length, caught, differing: differing.length } });
    expect(differing).toEqual([]);
  });
}
