import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { transformSync } from 'amaro';
import { satisfies } from 'semver';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';

const ENVIRONMENT = resolve('.cache/native-node');
export const REPORTER = resolve('src/runtimes/node/webcontainer/guest/reporter.ts');
/** Stripped once here, since Node would otherwise start its stripper for every case. */
const { code: stripped } = transformSync(readFileSync(REPORTER, 'utf8'), { mode: 'strip-only' });
const strippedReporter = pathToFileURL(resolve(folderWith({ 'reporter.mjs': stripped }), 'reporter.mjs'));
/** From 22.18 on, Node strips types without a flag. */
const VERSIONS = '^22.18';

function install(): string {
  const isWindows = process.platform === 'win32';
  const hasConda = spawnSync('micromamba', ['--version']).status === 0;
  const fromConda = resolve(ENVIRONMENT, isWindows ? 'node.exe' : 'bin/node');
  const fromNpm = resolve(ENVIRONMENT, 'node_modules/node/bin', isWindows ? 'node.exe' : 'node');
  const installed = [fromConda, fromNpm].find((path) => existsSync(path));
  if (installed) return installed;
  const [program, ...args] = hasConda
    ? ['micromamba', 'create', '--yes', '--quiet', '--prefix', ENVIRONMENT, '-c', 'conda-forge', 'nodejs>=22.18,<23']
    : ['npm', 'install', '--no-save', '--ignore-scripts=false', '--prefix', ENVIRONMENT, 'node@22'];
  execFileSync(program, args, { stdio: 'inherit', shell: isWindows && !hasConda });
  return hasConda ? fromConda : fromNpm;
}

/** A real Node 22, to compare against. It is installed on first use if there is none. */
export const NATIVE_NODE =
  process.env.TABWRIGHT_NODE ?? (satisfies(process.version, VERSIONS) ? process.execPath : install());

/** An environment in which `node`, also in npm's scripts, is that one. */
export const NATIVE_NODE_ENV = { FORCE_COLOR: '0', PATH: `${dirname(NATIVE_NODE)}${delimiter}${process.env.PATH}` };

/** What `node --test` makes of a folder: its exit code, and each test's outcome by id. */
export async function nativeNodeOutcomes(
  folder: string,
): Promise<{ exitCode: number; outcomes: Record<string, string> }> {
  const notices = resolve(folderWith(), 'notices.jsonl');
  const { code } = await execute(
    NATIVE_NODE,
    ['--test', '--test-concurrency=1', `--test-reporter=${strippedReporter}`, `--test-reporter-destination=${notices}`],
    { cwd: folder, env: NATIVE_NODE_ENV },
  );
  const lines = readFileSync(notices, 'utf8').split('\n').filter(Boolean);
  const results = lines.flatMap((line) => JSON.parse(line).result ?? []);
  return { exitCode: code, outcomes: Object.fromEntries(results.map(({ id, outcome }) => [id, outcome])) };
}
