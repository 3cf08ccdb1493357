import { resolve } from 'node:path';
import { ModuleLoader } from '../../modules/loader.ts';
import { PROJECT } from '../../modules/paths.ts';
import type { Launch } from '../jobs.ts';
import { childProcess } from './builtins/child-process.ts';
import { Console } from './builtins/console.ts';
import { fs, showPackages } from './builtins/fs.ts';
import { builtinsWith } from './builtins/index.ts';
import { HOME } from './builtins/os.ts';
import { process } from './builtins/process-object.ts';
import { setUpProcess, type ProcessOptions } from './builtins/process.ts';
import { startSqlite } from './builtins/sqlite/engine.ts';
import { sqliteModule } from './builtins/sqlite/sqlite.ts';
import { applyChanges } from './disk-image.ts';
import { loop } from './event-loop.ts';
import { die, ended, live } from './life.ts';
import { nodeTest } from './test-runner/node-test.ts';
import type { Observer } from './test-runner/tree.ts';

export const USUAL_ENV = { HOME, PATH: '/usr/bin', PWD: PROJECT };

// The module system is out of reach of a test that mocks `fs`.
const { statSync, readFileSync, existsSync } = fs;

/** Makes this worker a process that has run nothing yet. Its standard input exists when this returns. */
export async function openProcess(
  { disk, supplies, source, argv: [script = '', ...args], cwd = PROJECT, env = USUAL_ENV }: Launch,
  write: ProcessOptions['write'],
  observer: Observer,
): Promise<ModuleLoader> {
  for (const folder of [PROJECT, HOME, '/tmp']) fs.mkdirSync(folder, { recursive: true });
  applyChanges(disk);
  setUpProcess({ argv: [resolve(cwd, script), ...args], cwd, env, write });
  const console = Object.assign(Console(process.stdout, process.stderr), { Console });
  Object.assign(globalThis, { console });

  const loader: ModuleLoader = await ModuleLoader.open(
    {
      kind: (path) => (existsSync(path) ? (statSync(path).isDirectory() ? 'folder' : 'file') : null),
      read: (path) => readFileSync(path, 'utf8'),
      keepAlive: (work) => loop.keepAlive(work),
      builtin: builtinsWith({
        console,
        child_process: childProcess({ supplies, source }),
        test: nodeTest(observer),
        sqlite: supplies.sqlite ? sqliteModule(await startSqlite(supplies.sqlite)) : {},
        createRequire: (path) => loader.createRequire(path),
      }),
    },
    supplies,
  );
  showPackages(loader.disk);
  return loader;
}

/** Makes this worker the process `node ...argv`. Resolves to the exit code. */
export async function launch(input: Launch, write: ProcessOptions['write'], observer: Observer): Promise<number> {
  const loader = await openProcess(input, write, observer);
  const main = resolve(input.cwd ?? PROJECT, input.argv[0] ?? '');
  live(() =>
    loader.runMain(main).catch((error: unknown) => {
      // Only an ES module's error reaches the handlers of `node:test`.
      if (loader.createRequire(main).main && process.listenerCount('unhandledRejection') > 0) die(error);
      else throw error;
    }),
  );
  return ended;
}
